import { getSystemErrorMap } from 'node:util';

/** A mistake that the user can mend. Its message is shown as it is, with no stack. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** "no such file or directory", without the code, call and path that Node puts round it. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
