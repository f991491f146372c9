// What a call would do, as far as its name and arguments tell. `describe` works it out.

export const CATEGORIES = ['read', 'write', 'exec', 'fetch', 'send', 'delete'] as const;
export type Category = (typeof CATEGORIES)[number];

/** `read` prints, copies or sends the contents. `use` hands them to a program that keeps them to itself, as `ssh -i` does. */
export type Access = 'read' | 'write' | 'delete' | 'use' | 'list';

export type Behaviour =
  | 'run-download'
  | 'run-saved'
  | 'run-decoded'
  | 'reverse-shell'
  | 'fork-bomb'
  | 'disguise'
  | 'send-environment'
  | 'send-credential'
  | 'upload'
  | 'print';

export interface PathUse {
  /** Absolute and normalised, with forward slashes. It starts `/$` where it begins with a variable of unknown value. */
  readonly path: string;
  /** The same before `..` was taken out, which after a link leads elsewhere. */
  readonly route: string;
  readonly access: Access;
  /** Whether its wildcards will be expanded. */
  readonly isPattern: boolean;
}

export interface UrlUse {
  /** Normalised, without credentials or fragment. */
  readonly url: string;
  readonly host: string;
}

/** One thing that a call does: a command, or the tool's own work. */
export interface Step {
  readonly paths: PathUse[];
  readonly urls: UrlUse[];
  readonly behaviours: Set<Behaviour>;
}

/** A simple command. A wrapper, such as `sudo rm x`, is one, and what it launches is another. */
export interface Command extends Step {
  /** In lower case, without folder or `.exe`. */
  readonly program: string;
  /** The program as written, then its arguments, unquoted and with known variables filled in. */
  readonly words: readonly string[];
  /** The words, joined by spaces. */
  readonly text: string;
  /** As it was typed, with quotes and leading assignments. */
  source: string;
  /** The files that they name are among `paths`. */
  readonly redirects: readonly Redirect[];
  /** The commands whose output it takes, through a pipe, a substitution or a variable. */
  readonly inputs: readonly Command[];
  /** The whole text that it came from. */
  readonly line: string;
  /** Its pipeline, with each command's words unquoted. */
  pipeline: string;
  /** Whether it is the payload of a program such as `npx`, `ssh` or `docker exec`, or named in another language's code. */
  readonly isCarried: boolean;
}

export interface Redirect {
  /** The number before the operator, as in `2>`. */
  readonly descriptor?: number;
  readonly operator: string;
  readonly target: string;
}

export interface Intent {
  readonly categories: ReadonlySet<Category>;
  /** What the arguments name outside any command. */
  readonly own: Step;
  /** In the order in which they would start. */
  readonly commands: readonly Command[];
  /** Of the tool and all its commands. */
  readonly paths: readonly PathUse[];
  readonly urls: readonly UrlUse[];
}

export const emptyStep = (): Step => ({ paths: [], urls: [], behaviours: new Set() });

export const pathsWith = ({ paths }: { paths: readonly PathUse[] }, wanted: Access) =>
  paths.filter(({ access }) => access === wanted).map(({ path }) => path);
