/** Where an end puts what it hears. */
export interface Inbox {
  /** Takes one line, with its line feed. Returns false if it was only noise. */
  line(bytes: Buffer, about?: string): boolean;
  /** Takes the ends of a line past the size limit, as `LineHandler` gives them. */
  oversize(head: Buffer, tail?: Buffer): void;
  /** Runs a read that may yield many lines, so that they leave in one write. */
  together(read: () => void): void;
  /** To be called when `unread` has fallen. */
  drained(): void;
}

/** The client or the server, as a relay sees it. An end carries lines, and never judges them. */
export interface End {
  start(inbox: Inbox): void;
  /** `about` is the id of the request whose stream carried the line, where the other end has such streams. */
  write(line: Buffer, about?: string): void;
  /** How many bytes wait for it, or 0 while it keeps up. */
  readonly unread: number;
  setPaused(isPaused: boolean): void;
  cork?(): void;
  uncork?(): void;
}

export interface Ending {
  readonly status: number;
  readonly description: string;
}

export interface Server extends End {
  /** Resolves when it has said its last. */
  readonly ended: Promise<Ending>;
  /** Takes back a line of its own that is no message, for its log. */
  noise(bytes: Buffer): void;
  /** The client has no more to say. The server may finish its answers. */
  endInput(): void;
  stop(signal?: NodeJS.Signals): void;
}
