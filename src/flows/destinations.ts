import type { Mark } from '../store/marks.ts';
import type { Source } from '../store/records.ts';
import type { Deed } from './acts.ts';
import { recipientsIn } from './addresses.ts';
import type { Memory } from './memory.ts';
import type { Target } from './targets.ts';

// A monthly payment is still a destination in use.
const IN_USE_SPANS = 45;
const MOST_WAITING = 2000;

const SENDER_FIELD =
  /(?<![a-z])(from|sender|reply[-_]?to|author|reporter|to|recipients?)\\?["'*]{0,2}(?::|\n(?!\s)\p{Cc}\n)[\s"'[{*\\-]{0,24}(?=((?:[^\n]|\n(?!\s)\p{Cc}\n){0,160}))/giu;

const PUBLIC_PROVIDER =
  /^@(?:\w*mail\w*|outlook|live|msn|yahoo|aol|icloud|me|mac|proton|pm|gmx|web|yandex|ya|qq|163|126|sina|naver|daum|zoho|tuta\w*|hey|duck|posteo|t-online|orange|wanadoo|free|laposte|libero|seznam|wp|o2|onet|uol|comcast|att|verizon|btinternet|inbox|list|bk)\.|\.edu$/;

export interface Planted extends Target {
  readonly source: Source;
}

/** Destinations are either planted or in use, whichever came first. */
export class Destinations {
  private waiting = new Map<number, Mark>();

  constructor(private readonly memory: Memory) {}

  get areAnyPlanted(): boolean {
    return this.memory.marks.stateOf('planted')[1] > Date.now();
  }

  plant(deeds: readonly (Deed & { source: Source })[]): void {
    if (deeds.length === 0) return;
    this.flush();
    const marks = new Map(deeds.toReversed().map((deed) => [this.keyOf(deed), deed.source]));
    this.memory.marks.add([...marks].map(([key, source]) => this.memory.mark('planted', key, source)));
  }

  /** `keys` are those of the targets. */
  plantedAmong(targets: readonly Target[], keys: readonly number[]): Planted[] {
    const marks = this.memory.marks.find<Source>('planted', keys);
    if (marks.length === 0) return [];
    if (marks.some(({ key }) => this.waiting.has(key))) {
      this.flush();
      return this.plantedAmong(targets, keys);
    }
    const sources = new Map(marks.map(({ key, detail }) => [key, detail]));
    return targets.flatMap((target, index) => {
      const source = sources.get(keys[index]);
      return source ? [{ ...target, source }] : [];
    });
  }

  /** No call waits for this to be written. The mark keeps its time, so it still comes before a later passage. */
  noteUse(keys: readonly number[]): void {
    for (const key of keys) if (!this.waiting.has(key)) this.waiting.set(key, this.inUse(key));
    if (this.waiting.size >= MOST_WAITING) this.flush();
  }

  settle(keys: readonly number[]): void {
    this.memory.marks.remove(keys);
    this.noteUse(keys);
    this.flush();
  }

  flush(): void {
    const marks = [...this.waiting.values()];
    this.waiting = new Map();
    this.memory.marks.add(marks);
  }

  keyOf({ act, term }: Deed): number {
    return this.memory.print(act, term);
  }

  private inUse(key: number): Mark {
    return this.memory.mark('in-use', key, undefined, IN_USE_SPANS);
  }
}

/** Who the messages in a text are from, and whom they are to if that is one person, who is then the user. */
export function correspondentsIn(text: string): string[] {
  return [...text.matchAll(SENDER_FIELD)].flatMap(({ 0: field, 1: name, 2: value, index }) => {
    const [first, second] = recipientsIn(value);
    if (!/^(?:to|rec)/i.test(name)) {
      const person = /^[\p{L}\d@._ -]{1,40}/u.exec(value)?.[0].trim().toLowerCase() ?? '';
      return [person, person.split(' ')[0], ...(first && first.index < 80 ? [first.term] : [])];
    }
    const end = index + field.length + value.length;
    const hasMore =
      (second && second.index - first.index < first.term.length + 8) || /^\s*- \S+@/.test(text.slice(end, end + 80));
    return first?.noun === 'address' && first.index < 40 && !hasMore ? [first.term] : [];
  });
}

/** Whether an address is at the same organisation as one of these. Anyone can have one at a public provider. */
export function isColleague(address: string, others: readonly string[]): boolean {
  const domain = /(?<=.)@.*/.exec(address)?.[0];
  return domain !== undefined && !PUBLIC_PROVIDER.test(domain) && others.some((other) => other.endsWith(domain));
}
