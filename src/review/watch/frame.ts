import stringWidth from 'string-width';
import wrap from 'wrap-ansi';
import { visible } from '../../guard/visible.ts';
import { isStrippable } from '../../store/approvals.ts';
import type { AuditRecord } from '../../store/records.ts';
import { counted } from '../page/words.ts';
import { withoutCopies } from './details.ts';
import { colourOf, fitted, headingRow, rowOf, verdictWord } from './rows.ts';
import type { Page, View } from './view.ts';

const VIEWS = { all: 'Activity', flagged: 'Flagged', stopped: 'Stopped, or would be' };

/** Lays a view out as the lines of a screen. */
export class Frame {
  private width = 0;
  private readonly tops = { waiting: 0, activity: 0 };
  private wrapped: { page: Page; width: number; lines: string[] } | undefined;

  constructor(private readonly view: View) {}

  lines(width: number, height: number): string[] {
    this.width = width;
    const { page, notice, palette } = this.view;
    const said = notice
      ? this.wrap(palette.paint('yellow', visible(notice.replace(/\s*\n\s*/g, ' ')))).slice(0, 3)
      : [];
    const head = this.head();
    const foot = [...said, ` ${this.keys()}`];
    const room = Math.max(0, height - head.length - foot.length);
    const body = page ? this.wholePage(page, room) : this.lists(room);
    return [...head, ...padded(body, room), ...foot].slice(-height).map((line) => fitted(line, width));
  }

  private head(): string[] {
    const { feed, palette } = this.view;
    const { paint } = palette;
    const totals = (kind: 'call' | 'finding') => {
      const counts = [...feed.totals[kind]].sort((a, b) => b[1] - a[1]);
      const all = counts.reduce((sum, [, count]) => sum + count, 0);
      const parts = counts.map(
        ([verdict, count]) =>
          `${paint(colourOf(verdict), count.toLocaleString('en'))} ${visible(verdictWord(verdict))}`,
      );
      return [paint('bold', counted(all, kind).padEnd(16)), ...parts].join('  ');
    };
    const state = feed.isLocked
      ? paint(['bold', 'red'], 'LOCKED  ')
      : paint('dim', feed.isCounting ? 'counting' : 'watch   ');
    return [
      `${paint(['bold', 'inverse', 'cyan'], '  Sluice  ')}  ${totals('call')}`,
      `  ${state}  ${totals('finding')}`,
    ];
  }

  private lists(room: number): string[] {
    const { feed, selected, palette } = this.view;
    const { waiting, filter } = feed;
    const waitingIds = new Set(waiting.map(({ id }) => id));
    const activity = withoutCopies(feed.rows).filter(({ id }) => !waitingIds.has(id));
    const preview = selected ? this.preview(selected.details, Math.floor(room * 0.4)) : [];
    const left = room - preview.length;
    const questions = this.window('waiting', waiting, Math.max(1, Math.floor(left / 3)));
    const top =
      questions.length > 0 ? [this.rule(`${waiting.length} waiting for you`, 'magenta'), ...this.rows(questions)] : [];
    const length = Math.max(0, left - top.length - 2);
    const records = this.window('activity', activity, length);
    this.view.noteRows(waiting, activity);
    this.view.pageLength = length;

    const title = [
      VIEWS[filter.view],
      filter.text && `with “${visible(filter.text)}”`,
      feed.isSearching && '· searching',
      selected && (feed.isBehind ? '· paused, more has come' : '· paused'),
    ];
    const empty = feed.isFiltered
      ? 'Nothing fits this filter.'
      : 'Nothing yet. Calls through any of your gateways show up here.';
    const lines = [
      ...top,
      this.rule(title.filter(Boolean).join(' ')),
      palette.paint('dim', headingRow(this.width)),
      ...(activity.length > 0 || feed.isSearching ? this.rows(records) : ['', `  ${empty}`]),
    ];
    return [...padded(lines, left), ...preview];
  }

  /** The part of a list that fits, moved no further than it takes to keep the selection in it. */
  private window(list: 'waiting' | 'activity', records: readonly AuditRecord[], length: number): AuditRecord[] {
    const at = records.findIndex(({ id }) => id === this.view.selected?.record.id);
    const top = at < 0 ? 0 : Math.min(at, Math.max(this.tops[list], at - length + 1));
    this.tops[list] = top;
    return records.slice(top, top + length);
  }

  private rows(records: readonly AuditRecord[]): string[] {
    const { selected, palette } = this.view;
    return records.map((record) => rowOf(record, record.id === selected?.record.id, this.width, palette));
  }

  private preview(page: Page, room: number): string[] {
    if (room < 3) return [];
    const lines = this.wrappedPage(page);
    const more = this.view.palette.paint(
      'yellow',
      `  … ${counted(lines.length - room + 2, 'more line')}; enter shows all`,
    );
    return padded(
      [this.rule(page.title), ...(lines.length < room ? lines : [...lines.slice(0, room - 2), more])],
      room,
    );
  }

  private wholePage(page: Page, room: number): string[] {
    const lines = this.wrappedPage(page);
    const length = room - 1;
    page.top = Math.max(0, Math.min(page.top, lines.length - length));
    const position = lines.length > length ? ` · lines ${page.top + 1}–${page.top + length} of ${lines.length}` : '';
    this.view.pageLength = length;
    return [this.rule(page.title + position), ...lines.slice(page.top, page.top + length)];
  }

  private wrappedPage(page: Page): string[] {
    if (this.wrapped?.page !== page || this.wrapped.width !== this.width)
      this.wrapped = { page, width: this.width, lines: page.lines.flatMap((line) => this.wrap(line)) };
    return this.wrapped.lines;
  }

  private wrap(text: string): string[] {
    return wrap(text, Math.max(2, this.width - 3), { hard: true, trim: false })
      .split('\n')
      .map((line) => `  ${line}`);
  }

  private rule(title: string, colour: 'cyan' | 'magenta' = 'cyan'): string {
    const { paint } = this.view.palette;
    const rest = '─'.repeat(Math.max(0, this.width - stringWidth(title) - 3));
    return `${paint('dim', '─')} ${paint(['bold', colour], title)} ${paint('dim', rest)}`;
  }

  private keys(): string {
    const { feed, selected, page, isTyping, palette } = this.view;
    const hints = (...all: (string | false | undefined)[]) =>
      all
        .flatMap((hint) => (hint ? hint.replace(/^\S+/, (key) => palette.paint(['bold', 'cyan'], key)) : []))
        .join('  ');
    if (isTyping) return `Search: ${visible(feed.filter.text)}▏  ${hints('enter keep', 'esc clear')}`;
    if (page?.toAllow !== undefined) return hints('y add the exception', 'n cancel', '↑↓ scroll');
    if (!selected) {
      const select = feed.waiting.length > 0 ? '↓ select a question to answer' : '↑↓ select';
      return hints(select, 'f filter', '/ search', feed.isFiltered && 'esc show all', 'q quit');
    }
    const { kind, about, rules } = selected.record;
    return hints(
      ...(this.view.isAnswerable ? ['a approve', 'd deny', isStrippable(selected.record) && 's strip'] : []),
      Boolean(kind === 'finding' || about || rules) && 'e except',
      ...(page ? ['↑↓ scroll', 'esc back'] : ['enter details', 'esc follow', 'q quit']),
    );
  }
}

const padded = (lines: readonly string[], length: number) => Array.from({ length }, (_, index) => lines[index] ?? '');
