import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix } from 'node:path';
import type { Access, PathUse, Step, UrlUse } from './intent.ts';

const HOME = /^(?:~|\$HOME|\$\{HOME\}|\$env:(?:USERPROFILE|HOME)|%(?:USERPROFILE|HOMEPATH)%)(?=\/|$)/i;
const NO_FILE = /^(?:-?|\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+))$/;
const PLAIN_PATH = /^(?!\/proc\/)[\w./-]+$/;
const LONGEST_PATH = 4096;
const MOST_LINKS = 40;

export const HAS_SCHEME = /^[a-z][a-z\d+.-]{1,31}:\/\//i;
export const withSlashes = (path: string) => path.replaceAll('\\', '/');

/** Adds a file, a `file:` URI or a URL to a step. */
export function addPlace(step: Step, written: string, access: Access, cwd: string, isPattern = false): void {
  if (HAS_SCHEME.test(written) && !/^file:/i.test(written)) addUrl(step, written);
  else if (!NO_FILE.test(written)) {
    const route = routeOf(written, cwd);
    step.paths.push({ path: tidy(route), route, access, isPattern });
  }
}

/** Takes a bare host too, as curl does. */
export function addUrl(step: Step, written: string): void {
  const url = urlOf(written);
  if (url) step.urls.push(url);
}

function urlOf(written: string): UrlUse | undefined {
  const text = written.trim();
  const [, scheme = 'http', rest = text] = /^([a-z][a-z\d+.-]*):(?:\/\/|(?<=^https?:))(.*)/is.exec(text) ?? [];
  // Only under a web scheme does the parser normalise the host, such as 0x7f.1 or one in capitals.
  const parsed = URL.parse(`${/^(?:https|wss)$/i.test(scheme) ? 'https' : 'http'}://${rest}`);
  if (!parsed) return undefined;
  const host = parsed.hostname.replace(/\.$/, '');
  const port = parsed.port && `:${parsed.port}`;
  return { url: `${scheme.toLowerCase()}://${host}${port}${parsed.pathname}${parsed.search}`, host };
}

export const absolute = (written: string, cwd: string) => tidy(routeOf(written, cwd));

function routeOf(written: string, cwd: string): string {
  if (PLAIN_PATH.test(written)) return written.startsWith('/') ? written : `${cwd}/${written}`;
  let path = withSlashes(written.trim().split('\0', 1)[0]);
  if (/^file:/i.test(path)) path = percentDecoded(path.replace(/^file:(?:\/\/(?![~.]|\w:)[^/]*|\/\/)?|[?#].*/gis, ''));
  path = path
    .replace(HOME, () => withSlashes(homedir()))
    .replace(/^~([a-z_][\w-]*)(?=\/|$)/i, (_, user) => (user === 'root' ? '/root' : `/home/${user}`))
    .replace(/^\/proc\/[^/]+\/root(?=\/)/, '');
  if (path.startsWith('/')) return path;
  return /^(?:[a-z]:(?:\/|$)|[$%])/i.test(path) ? `/${path}` : `${cwd}/${path}`;
}

const percentDecoded = (text: string) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => withSlashes(Buffer.from(run.replaceAll('%', ''), 'hex').toString()));

const tidy = (route: string) =>
  /\/\.{0,2}(?:\/|$)/.test(route) ? posix.normalize(route).replace(/(?<=.)\/$/, '') : route;

/** A path as Node takes it, which on Windows has no slash before the drive. */
export const nativePath = (path: string) => (process.platform === 'win32' ? path.replace(/^\/(?=\w:)/, '') : path);

/** Follows links, as far as the path exists. It remembers what it saw, so use one for one call only. */
export class Links {
  // The system gives the working folder with its links resolved.
  private readonly known = new Map([[process.cwd(), process.cwd()]]);

  /** The other paths that a use comes to. Programs differ in whether they take `..` out before or after a link. */
  targetsOf({ path, route, access }: PathUse): string[] {
    const routes = route.includes('/..') ? [path, route] : [path];
    // Deleting a link leaves what it points to.
    const keepsLast = access === 'delete' && !route.endsWith('/');
    return routes
      .filter(({ length }) => length <= LONGEST_PATH)
      .map((each) => (keepsLast ? this.throughParent(each, 0) : this.real(each)))
      .filter((target) => target !== path);
  }

  real(path: string, hops = 0): string {
    if (path === '/' || hops > MOST_LINKS) return path;
    const real = this.known.get(path) ?? this.look(path, hops);
    this.known.set(path, real);
    return real;
  }

  private look(path: string, hops: number): string {
    const native = nativePath(path);
    let isLink = false;
    try {
      const found = lstatSync(native, { throwIfNoEntry: false });
      isLink = found?.isSymbolicLink() ?? false;
      if (found) return absolute(realpathSync.native(native), '/');
    } catch {
      // Writing to a link that leads nowhere yet makes the file that it names.
      if (isLink) return this.real(absolute(readlinkSync(native), this.real(posix.dirname(path), hops)), hops + 1);
    }
    return this.throughParent(path, hops);
  }

  private throughParent(path: string, hops: number): string {
    return posix.join(this.real(posix.dirname(path), hops), posix.basename(path));
  }
}
