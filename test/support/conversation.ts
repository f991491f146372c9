import { expect } from 'vitest';
import { DEFAULT_PRESET, overlay, presetNamed } from '../../src/config/presets.ts';
import { Guard } from '../../src/guard/guard.ts';
import { REFUSED } from '../../src/mcp/errors.ts';
import { LineSplitter } from '../../src/mcp/lines.ts';
import { Session } from '../../src/mcp/session.ts';
import { Store } from '../../src/store/store.ts';
import { loadTagKey } from '../../src/store/tag-key.ts';
import { folderWith } from './folders.ts';
import { lineOf } from './messages.ts';

export const newStore = () => new Store(folderWith());

/** A session with the real guard and store. Each step returns what came of it, for the test to say who should hear what. */
export function conversation(settings = {}, { store = newStore(), name = 'notes', ...options } = {}) {
  const log = [];
  const configOf = (changes) => overlay(presetNamed(changes.preset ?? DEFAULT_PRESET).config, changes);
  const config = configOf(settings);
  const tagKey = () => loadTagKey(store.folder.path, () => {});
  const guard = new Guard(config, { store, ...options, tagKey, log: (entry) => log.push(entry) });
  const session = new Session(guard, { server: name, identity: `${name}-server` });

  const speaker = (side) => {
    const commands = [];
    const splitter = new LineSplitter(
      {
        line: (bytes) => commands.push(...session.receive(side, bytes)),
        oversize: (head, tail) => commands.push(...session.receiveOversize(side, head, tail)),
      },
      () => config.limits.max_message_bytes,
    );
    const writes = (bytes) => {
      splitter.push(Buffer.from(bytes));
      return new Outcome(commands.splice(0), bytes.toString(), store);
    };
    return { writes, says: (message) => writes(lineOf(message)) };
  };

  return {
    client: speaker('client'),
    server: speaker('server'),
    tick: (secondsLater = 0) => new Outcome(session.tick(Date.now() + secondsLater * 1000)),
    /** A person answers the newest question. */
    answer: (given) => store.approvals.answer(store.approvals.pending().at(-1).id, given, 'test'),
    reconfigure: (changes) => guard.reconfigure(configOf(changes)),
    records(kind) {
      guard.flush();
      return store.audit.after(0, 1e6).filter((record) => kind === undefined || record.kind === kind);
    },
    store,
    serverEnds: (cause) => new Outcome(session.serverEnded(cause)),
    rules: () => log.map(({ rule }) => rule),
    log,
    guard,
    session,
  };
}

class Outcome {
  constructor(commands, said, store) {
    this.store = store;
    this.commands = commands;
    this.said = said;
  }

  linesTo(side) {
    return this.commands.filter(({ to }) => to === side).map(({ bytes }) => bytes.toString());
  }

  /** The one line that was sent, and nothing else happened. */
  onlyLineTo(side) {
    expect(this.commands.map(({ type, to }) => to ?? type)).toEqual([side]);
    return this.linesTo(side)[0];
  }

  onlyMessageTo(side) {
    return JSON.parse(this.onlyLineTo(side));
  }

  reaches(side, message) {
    expect(this.onlyLineTo(side)).toBe(message === undefined ? this.said : lineOf(message));
  }

  /** `id` is source text, since a parsed one would hide rounding. Returns the error's message. */
  errsTo(side, id, cause, code = REFUSED) {
    const line = this.onlyLineTo(side);
    expect(line).toContain(`"id":${id},"error":`);
    expect(JSON.parse(line).error).toEqual({ code, message: expect.stringContaining(cause) });
    return JSON.parse(line).error.message;
  }

  goesNowhere() {
    expect(this.commands).toEqual([]);
  }

  isNoise() {
    expect(this.commands).toEqual([{ type: 'noise', bytes: Buffer.from(this.said) }]);
  }

  /** Returns the newest question. */
  isHeld() {
    this.goesNowhere();
    expect(this.store.approvals.pending()).not.toEqual([]);
    return this.store.approvals.pending().at(-1);
  }
}
