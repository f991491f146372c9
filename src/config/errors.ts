import { getSystemErrorMap } from 'node:util';

/** Text copied from a page or a chat brings these along. They look like a space, and no parser takes them for one. */
export const ODD_SPACE = /[\u00a0\u2000-\u200b\u202f\u3000]/;

/** A mistake that the user can mend. Its message is shown as it is, with no stack. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

interface SystemError extends NodeJS.ErrnoException {
  readonly library?: string;
  readonly reason?: string;
}

/** A host with several addresses gives an error for each. */
export const firstOf = (error: unknown): SystemError =>
  error instanceof AggregateError ? error.errors[0] : (error as SystemError);

/** "no such file or directory", without the code, call and path that Node puts round it. */
export function causeOf(error: unknown): string {
  const { code, errno = 0, syscall, message, library, reason } = firstOf(error);
  // OpenSSL's own message is a line of codes and source files.
  if (library) return `TLS failed: ${reason}`;
  if (code === 'EISDIR') return 'it is a folder, not a file';
  // zlib has an `errno` too, with numbers of its own.
  return (syscall && getSystemErrorMap().get(errno)?.[1]) || message;
}

/** A refusal past a limit names the setting that raises it. */
export const tooLargeCause = (what: string, limit: number) =>
  `${what} is larger than the limit of ${limit} bytes (limits.max_message_bytes)`;

/** For JSON that was read within `limits.max_depth`. */
export const unreadCause = ({ fault, message }: { fault: string; message: string }) =>
  fault === 'too-deep' ? `${message} (limits.max_depth)` : message;
