import { type Anchor, PathGlobs } from './globs/path-globs.ts';
import { TextGlobs } from './globs/text-globs.ts';
import type { Command, PathUse } from './intent.ts';
import type { Part } from './parts.ts';

export type ListKind = 'path' | 'command' | 'url' | 'domain';

/** The globs of one condition. */
export interface List<Owner> {
  readonly kind: ListKind;
  readonly owner: Owner;
}

/**
 * The lists that a part fits. Rules that restrict ask what it `may` be under any reading, and rules that allow or exempt
 * ask what it `surely` is: `/tmp/git` may be git, and `.env*` may be `.env`.
 */
export interface Fits<Owner> {
  readonly may: readonly ReadonlySet<List<Owner>>[];
  readonly surely: readonly ReadonlySet<List<Owner>>[];
}

/** A glob with one of these in it is about more than one command. */
export const SPANS_COMMANDS = /[|;&`]|[$<]\(/;
const USUAL_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\//;

/** All the globs of all rules, indexed together. */
export class Lists<Owner> {
  private readonly paths = new PathGlobs<List<Owner>>();
  private readonly texts = {
    command: new TextGlobs<List<Owner>>(),
    line: new TextGlobs<List<Owner>>(),
    url: new TextGlobs<List<Owner>>(),
    domain: new TextGlobs<List<Owner>>(),
  };

  /** `isAnywhere`: the globs of commands are tried on the whole line too, with its here-documents. */
  add(kind: ListKind, globs: readonly string[], owner: Owner, anchor: Anchor, isAnywhere = false): List<Owner> {
    const list = { kind, owner };
    if (kind === 'path') this.paths.add(globs, list, anchor);
    else if (kind !== 'command') this.texts[kind].add(globs, list);
    else {
      const lines = globs.filter((glob) => isAnywhere || SPANS_COMMANDS.test(glob));
      if (lines.length > 0) this.texts.line.add(lines, list);
      this.texts.command.add(globs, list);
    }
    return list;
  }

  /** Gives a function for the parts of one call, which looks at each command and line once. */
  matcher(hasRules: (use: PathUse) => boolean): (part: Part) => Fits<Owner> {
    const commands = new Map<Command, Fits<Owner>>();
    const lines = new Map<string, Set<List<Owner>>>();
    const inLine = (line: string) => {
      const lists = lines.get(line) ?? this.texts.line.match(line);
      lines.set(line, lists);
      return lists;
    };
    return ({ command, path, url }) => {
      const [may, surely]: ReadonlySet<List<Owner>>[][] = [[], []];
      if (command) {
        const fits = commands.get(command) ?? this.fitsOf(command, inLine);
        commands.set(command, fits);
        may.push(...fits.may);
        surely.push(...fits.surely);
      }
      if (path && hasRules(path)) {
        surely.push(this.paths.match(path.path));
        may.push(path.isPattern ? this.paths.match(path.path, true) : surely[surely.length - 1]);
      }
      if (url) {
        const forms = [url.url, url.url.replace(/\/$/, '')];
        const bare = forms.map((form) => form.slice(form.indexOf('//') + 2));
        const lists = [this.texts.url.match(...forms, ...bare), this.texts.domain.match(url.host)];
        may.push(...lists);
        surely.push(...lists);
      }
      return { may, surely };
    };
  }

  private fitsOf(command: Command, inLine: (line: string) => Set<List<Owner>>): Fits<Owner> {
    const { program, words, text: written, redirects } = command;
    const args = written.slice(words[0]?.length);
    const plain = written.replace(USUAL_FOLDER, '');
    const surely = [this.texts.command.match(plain, written)];
    const redirected = (gap: string) =>
      written + redirects.map(({ operator, target }) => ` ${operator}${gap}${target}`).join('');
    const others = [program + args, command.source, redirected(' '), redirected('')].filter(
      (text) => text !== plain && text !== written,
    );
    const may = [surely[0], this.texts.command.match(...others)];
    if (this.texts.line.isEmpty) return { may, surely };
    // A star must not let an allowed pipeline grow another stage, so lines only ever restrict.
    return { may: [...may, inLine(command.pipeline), inLine(command.line)], surely };
  }
}
