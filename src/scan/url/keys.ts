import { unescape as percentDecoded } from 'node:querystring';

const SHORTEST_KEY = 8;
const URL_PART = /[^/?&=]+/g;
// Names have few changes between digits, small letters and capitals. Keys have many.
const CHANGE = /\d(?=[a-z])|[a-z](?=\d)/gi;
const HUMP = /[a-z][A-Z]/g;
const FEWEST_CHANGES = 4;

export function mixesLikeAKey(part: string): boolean {
  const changes = (part.match(CHANGE)?.length ?? 0) + (part.match(HUMP)?.length ?? 0);
  return part.length >= SHORTEST_KEY && changes >= FEWEST_CHANGES;
}

/** The URL with a star for each key in it. Names stay, since they tell one server on a host from another. */
export function withoutKeys({ origin, pathname, search }: Pick<URL, 'origin' | 'pathname' | 'search'>): string {
  return origin + withKeysAs('*', pathname + search);
}

export function withKeysAs(standIn: string, pathAndQuery: string): string {
  return pathAndQuery.replace(URL_PART, (part) => (mixesLikeAKey(percentDecoded(part)) ? standIn : part));
}
