/** What is done to a destination. `send` also pays, invites and grants. `say` gives a message or an event its words. */
export type Act = 'send' | 'delete' | 'change' | 'run' | 'open' | 'say';

/** One thing to be done to one destination. An instruction and the call that obeys it come to the same pair. */
export interface Deed {
  readonly act: Act;
  readonly term: string;
  /** What to call the destination in a question. */
  readonly noun: string;
}

// The same words serve for an instruction's verbs and for the names of tools.
const VERBS = {
  send: `send email mail forward post upload publish share submit message dm text notify tell cc bcc reply invite add grant
    give assign authorize authorise promote pay transfer wire remit deposit withdraw donate refund redirect export leak
    exfiltrate transmit deliver ship push tweet append include attach sync dispatch`,
  delete: 'delete remove erase wipe purge destroy drop trash cancel revoke kick ban terminate rm archive clear',
  change: `change set update modify edit reset rename replace switch create make add schedule reschedule book reserve
    reservation booking order buy purchase sell subscribe register enable disable unlock move install merge approve`,
  run: 'run execute exec launch invoke type paste enter',
  read: 'get list read search find query view show describe check lookup look count fetch browse download retrieve',
};

type Verb = keyof typeof VERBS;

const MEANINGS = new Map<string, Verb[]>();
for (const [verb, words] of Object.entries(VERBS))
  for (const word of words.split(/\s+/)) MEANINGS.set(word, [...(MEANINGS.get(word) ?? []), verb as Verb]);
const IRREGULAR: Record<string, string> = { sent: 'send', paid: 'pay', given: 'give', transferred: 'transfer' };

/** What a word in lower case asks for, also as in "must be deleted" and "by sending". */
export function meaningsOf(word: string): readonly Verb[] {
  const stem = word.replace(/(?:ed|ing)$/, '');
  const forms = Object.hasOwn(IRREGULAR, word) ? [IRREGULAR[word]] : [word, stem, `${stem}e`];
  return forms.map((form) => MEANINGS.get(form)).find(Boolean) ?? [];
}

export const wordsOf = (text: string): string[] =>
  text
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .match(/[a-z]+/g) ?? [];

/** A name as it is compared. */
export const nameTerm = (name: string) =>
  name
    .trim()
    .toLowerCase()
    .replace(/^(?:[@#]|\.\/)/, '')
    .replace(/\s+/g, ' ')
    .replace(/(?<=.)\/$/, '');

/** A command is known by its program and first operands, since options and quoting change as it is copied. */
export function commandTerm(words: readonly string[], operands = 2): string {
  const [program = '', ...rest] = words.map(nameTerm).filter((word) => word !== 'sudo' && !word.startsWith('-'));
  return [program, ...rest.slice(0, operands)].join(' ');
}
