import { quoteRegex } from '../../regex/engine.ts';

export type Test = (text: string) => boolean;

/** What stands between two stars. It has a fixed length, so finding it never backtracks. */
interface Piece {
  readonly length: number;
  find(text: string, from: number): number;
  isAt(text: string, at: number): boolean;
}

const ONE_CHARACTER = /\?|./gs;
const ONE_CHARACTER_OR_CLASS = /\[[!^]?[^\]]{1,64}\]|./gs;

/**
 * `*` stands for any text and `?` for one character, as does `[a-z]` in a file's name. Taking the first place at which
 * each piece fits is always right, because it leaves the most room for the rest, so the time is linear in the text.
 */
export function wildcardTest(glob: string, inName = false): Test {
  const pieces = glob.split('*').map((piece) => pieceOf(piece, inName));
  const last = pieces[pieces.length - 1];
  if (pieces.length === 1) return (text) => text.length === last.length && last.isAt(text, 0);
  const [first, ...middle] = pieces.slice(0, -1);
  return (text) => {
    const end = text.length - last.length;
    if (end < first.length || !first.isAt(text, 0) || !last.isAt(text, end)) return false;
    let at = first.length;
    for (const piece of middle) {
      const found = piece.find(text, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return end >= at;
  };
}

export const hasWildcards = (name: string) => /[*?[]/.test(name);

function pieceOf(piece: string, inName: boolean): Piece {
  if (!piece.includes('?') && !(inName && piece.includes('[')))
    return {
      length: piece.length,
      find: (text, from) => text.indexOf(piece, from),
      isAt: (text, at) => text.startsWith(piece, at),
    };
  const characters: string[] = piece.match(inName ? ONE_CHARACTER_OR_CLASS : ONE_CHARACTER) ?? [];
  const regex = new RegExp(characters.map(sourceOf).join(''), 'gs');
  const { length } = characters;
  const find = (text: string, from: number) => {
    regex.lastIndex = from;
    return regex.exec(text)?.index ?? -1;
  };
  return { length, find, isAt: (text, at) => find(text.slice(at, at + length), 0) === 0 };
}

function sourceOf(character: string): string {
  if (character.length === 1) return character === '?' ? '.' : quoteRegex(character);
  const [, negation, members] = /^\[([!^]?)(.+)\]$/s.exec(character) ?? [];
  const escaped = (member: string) => member.replace(/[\\^[-]/, '\\$&');
  const listed = members.replace(/(.)-(.)|./gs, (member, from, to) => {
    if (from === undefined) return escaped(member);
    return from <= to ? `${escaped(from)}-${escaped(to)}` : '';
  });
  return `[${negation && '^'}${listed}]`;
}

/** People write `infra/` for a folder and all that it holds. */
export const withContents = (glob: string) => glob.replace(/(?<=[^/\\:][/\\])$/, '**');
