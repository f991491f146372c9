import { homedir } from 'node:os';
import { sluiceFolder } from '../config/load.ts';
import type { Anchor } from './globs/path-globs.ts';
import { withContents } from './globs/wildcards.ts';
import { absolute, Links, withSlashes } from './places.ts';

const LAST_LITERAL = /(?<![\w.-])[\w.-]+(?=[*/]*$)/;
const OTHER_HOMES = ['/root', '/home/*', '/Users/*', '/?:/Users/*'];

/**
 * Where path globs start: at `~`, at anyone's home (`~*`), at Sluice's folder or config, at the root, or else at any depth.
 * Paths are judged with their links followed, so a glob's own folder has to be known by its real name too. The built-in
 * profiles spell theirs out, which spares each start a look at every folder that they name.
 */
export function anchorFor(configFile: string | undefined, followsLinks: boolean): Anchor {
  const links = new Links();
  const starts: Record<string, string | undefined> = {
    '~': homedir(),
    '~*': homedir(),
    $SLUICE_HOME: sluiceFolder(),
    $SLUICE_CONFIG: configFile,
  };
  const names = new Map<string, string[]>();
  const under = (folder: string, rest: string) => {
    if (!names.has(folder)) {
      const path = absolute(folder, '/');
      names.set(folder, [...new Set([path, links.real(path)])]);
    }
    return (names.get(folder) ?? []).map((name) => [name, rest] as const);
  };

  const startsOf: Anchor['startsOf'] = (written) => {
    const glob = withContents(withSlashes(written)).replace(/^\.\//, '');
    const [first] = glob.split('/', 1);
    const isAbsolute = first === '' || first.endsWith(':');
    if (!isAbsolute && !Object.hasOwn(starts, first)) return [['', `**/${glob}`]];
    const [start, rest] = isAbsolute ? ['', glob] : [starts[first], glob.slice(first.length)];
    if (start === undefined) return [];
    const literal = followsLinks ? rest.replace(/(?:^|\/)[^/*?[]*[*?[].*/s, '') : '';
    const own = start + literal === '' ? [['', rest] as const] : under(start + literal, rest.slice(literal.length));
    return first === '~*' ? [...own, ...OTHER_HOMES.map((home) => ['', home + rest] as const)] : own;
  };
  // A variable or a link may stand for any name.
  const clueTo = (glob: string) =>
    followsLinks || glob.startsWith('$') ? '' : (LAST_LITERAL.exec(glob)?.[0].toLowerCase() ?? '');
  return { startsOf, clueTo };
}
