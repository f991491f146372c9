import type { Key } from 'node:readline';
import { UserError } from '../../config/errors.ts';
import type { Answer } from '../../store/approvals.ts';
import type { AuditRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';
import { counted } from '../page/words.ts';
import { subjectOf } from '../record-text.ts';
import { allowanceFor, allowFinding } from '../tuning/allow.ts';
import { allowanceLines, detailsOf, type Palette, titleOf } from './details.ts';
import type { Feed } from './feed.ts';

/** Text that scrolls. `toAllow` is the finding that `y` excepts. */
export interface Page {
  readonly title: string;
  readonly lines: readonly string[];
  readonly toAllow?: number;
  top: number;
}

const ANSWERS = new Map<string | undefined, Answer>([
  ['a', 'approved'],
  ['d', 'denied'],
  ['s', 'stripped'],
]);
const NEXT_VIEW = { all: 'flagged', flagged: 'stopped', stopped: 'all' } as const;
// A quicker answer was meant for whatever stood in that place before.
const READING_MILLISECONDS = 500;

/**
 * What the user has chosen, and what keys do. A key acts on the selected record and never on a position, nothing is
 * selected but by the user, and the rows stand still while one is.
 */
export class View {
  selected: { readonly record: AuditRecord; readonly details: Page } | undefined;
  /** Set while it fills the screen. */
  page: Page | undefined;
  isTyping = false;
  notice = '';
  /** How far a page key moves. */
  pageLength = 1;
  private drawn: readonly AuditRecord[] = [];
  private standing: readonly { id: number; since: number }[] = [];

  constructor(
    private readonly store: Store,
    readonly feed: Feed,
    readonly palette: Palette,
  ) {}

  get isAnswerable(): boolean {
    return this.feed.waiting.some(({ id }) => id === this.selected?.record.id);
  }

  /** Told of the rows of each frame, in their order. */
  noteRows(waiting: readonly AuditRecord[], activity: readonly AuditRecord[]): void {
    this.drawn = [...waiting, ...activity];
    this.standing = waiting.map(({ id }, index) =>
      this.standing[index]?.id === id ? this.standing[index] : { id, since: Date.now() },
    );
  }

  /** Returns whether to go on. */
  async press(key: Key): Promise<boolean> {
    this.notice = '';
    try {
      if (this.isTyping) this.type(key);
      // Pasted text can be searched for, and can answer nothing.
      else if (key.name === 'paste') return true;
      else if (key.sequence === 'q' && !this.page) return false;
      else await this.command(key);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.notice = error.message;
    }
    return true;
  }

  private type({ name, sequence = '' }: Key): void {
    const { text } = this.feed.filter;
    if (name === 'return' || name === 'escape') this.isTyping = false;
    if (name === 'escape') this.feed.setFilter({ text: '' });
    else if (name === 'backspace') this.feed.setFilter({ text: text.replace(/.$/u, '') });
    else if (/^\P{C}+$/u.test(sequence)) this.feed.setFilter({ text: text + sequence });
  }

  private async command({ name = '', sequence }: Key): Promise<void> {
    const { page, pageLength, feed } = this;
    const moves = { up: -1, k: -1, down: 1, j: 1, pageup: -pageLength, pagedown: pageLength, home: -1e9, end: 1e9 };
    const answer = ANSWERS.get(sequence);
    if (Object.hasOwn(moves, name)) this.move(moves[name as keyof typeof moves]);
    else if (page?.toAllow !== undefined) await this.confirm(page.toAllow, sequence === 'y');
    else if (answer) this.answer(answer);
    else if (sequence === 'e') await this.offerException();
    else if (page) this.page = ['escape', 'return', 'q'].includes(name) ? undefined : page;
    else if (name === 'return') this.page = this.selected?.details;
    else if (name === 'escape' && !this.selected) feed.setFilter({ view: 'all', text: '' });
    else if (name === 'escape' || sequence === 'f' || sequence === '/') {
      this.selected = undefined;
      this.isTyping = sequence === '/';
      if (sequence === 'f') feed.setFilter({ view: NEXT_VIEW[feed.filter.view] });
    }
  }

  private move(by: number): void {
    if (this.page) {
      this.page.top += by;
      return;
    }
    const from = this.drawn.findIndex(({ id }) => id === this.selected?.record.id);
    const record = this.drawn[Math.max(0, Math.min(this.drawn.length - 1, from + by))];
    if (!record) return;
    const lines = detailsOf(record, this.store.audit, this.palette);
    this.selected = { record, details: { title: titleOf(record), lines, top: 0 } };
  }

  private answer(answer: Answer): void {
    const record = this.selected?.record;
    if (!record?.about) throw new UserError('Select a waiting question with ↑ and ↓ first.');
    if (this.standing.some(({ id, since }) => id === record.id && Date.now() - since < READING_MILLISECONDS))
      throw new UserError('That question has only just come into that place. Read it, and press again.');
    this.store.approvals.answer(record.id, answer, 'watch');
    this.finish(`Question ${record.id} (${subjectOf(record)}) was ${answer}.`);
  }

  private async offerException(): Promise<void> {
    const record = this.selected?.record;
    if (!record) throw new UserError('Select a finding with ↑ and ↓ first.');
    const { id } = (record.about && this.store.findings.askedIn(record)) || record;
    const allowance = await allowanceFor(this.store, id);
    if (allowance.exceptions.length === 0) throw new UserError(`Already excepted in ${allowance.file}.`);
    const lines = allowanceLines(allowance, this.store.audit, this.palette);
    this.page = { title: `Is this a false alarm?  ${titleOf(allowance.findings[0])}`, lines, toAllow: id, top: 0 };
  }

  private async confirm(id: number, isConfirmed: boolean): Promise<void> {
    this.page = undefined;
    if (!isConfirmed) return;
    const { exceptions, file } = await allowFinding(this.store, id);
    const added = `Added ${counted(exceptions.length, 'exception')} to ${file}.`;
    if (this.isAnswerable) this.notice = `This question still needs its answer. ${added}`;
    else this.finish(added);
  }

  // The selection does not move on, so a key that is pressed twice cannot answer the next question too.
  private finish(notice: string): void {
    this.notice = notice;
    this.selected = undefined;
    this.page = undefined;
  }
}
