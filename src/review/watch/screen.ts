import { constants } from 'node:os';
import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import { STOP_SIGNALS } from '../../config/serving.ts';
import type { Store } from '../../store/store.ts';
import type { Palette } from './details.ts';
import { Feed } from './feed.ts';
import { Frame } from './frame.ts';
import { View } from './view.ts';

const POLL_MILLISECONDS = 200;
// The other screen, with no cursor, no wrapping, and pasted text told from keys.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';

/** Takes over the terminal until the user quits. It shows the records after `first`. */
export async function showLive(store: Store, first: number, palette: Palette): Promise<void> {
  const feed = new Feed(store, first);
  const view = new View(store, feed, palette);
  const frame = new Frame(view);
  const screen = new Screen();
  const draw = () => screen.draw(frame.lines(process.stdout.columns || 80, process.stdout.rows || 24));
  try {
    screen.enter();
    for (;;) {
      feed.refresh(view.selected !== undefined);
      draw();
      feed.countOn();
      for (const key of await screen.keys(feed.isCounting || feed.isSearching ? 0 : POLL_MILLISECONDS)) {
        if (!(await view.press(key))) return;
        draw();
      }
    }
  } finally {
    screen.leave();
  }
}

class Screen {
  private isEntered = false;
  private isPasting = false;
  private drawn: readonly string[] = [];
  private readonly pressed: Key[] = [];
  private wake = () => {};

  constructor() {
    emitKeypressEvents(process.stdin, { escapeCodeTimeout: 50 } as unknown as Interface);
    process.stdin.on('keypress', (_, key: Key) => this.take(key));
    // The terminal has gone.
    for (const event of ['end', 'error']) process.stdin.on(event, () => process.exit());
    process.stdout.on('resize', () => this.redraw());
    process.on('exit', () => this.leave());
    for (const signal of STOP_SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }

  enter(): void {
    this.isEntered = true;
    process.stdin.setRawMode(true).resume();
    process.stdout.write(ENTER);
    this.redraw();
  }

  leave(): void {
    if (!this.isEntered) return;
    this.isEntered = false;
    process.stdout.write(LEAVE);
    process.stdin.setRawMode(false).pause();
  }

  /** Writes the lines that have changed. */
  draw(lines: readonly string[]): void {
    const changes = lines.map((line, index) =>
      line === this.drawn[index] ? '' : `\x1b[${index + 1};1H\x1b[2K${line}`,
    );
    this.drawn = lines;
    if (this.isEntered && changes.some(Boolean)) process.stdout.write(changes.join(''));
  }

  /** The keys pressed since it was last asked, as soon as there is one. */
  async keys(milliseconds: number): Promise<Key[]> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      timer = setTimeout(resolve, this.pressed.length > 0 ? 0 : milliseconds);
    });
    clearTimeout(timer);
    return this.pressed.splice(0);
  }

  private take(key: Key): void {
    if (key.name === 'paste-start' || key.name === 'paste-end') this.isPasting = key.name === 'paste-start';
    else if (key.ctrl && key.name === 'c') process.exit();
    else if (key.ctrl && key.name === 'l') this.redraw();
    else if (key.ctrl && key.name === 'z' && process.platform !== 'win32') this.suspend();
    else this.pressed.push(this.isPasting ? { name: 'paste', sequence: key.sequence } : key);
    this.wake();
  }

  private suspend(): void {
    this.leave();
    // It returns when the shell lets the process go on.
    process.kill(0, 'SIGTSTP');
    this.enter();
  }

  private redraw(): void {
    this.drawn = [];
    this.wake();
  }
}
