import { expect } from 'vitest';
import { DEFAULT_PRESET, overlay, presetNamed } from '../../src/config/presets.ts';
import { Guard } from '../../src/guard/guard.ts';
import { REFUSED } from '../../src/mcp/errors.ts';
import { LineSplitter } from '../../src/mcp/lines.ts';
import { Session } from '../../src/mcp/session.ts';
import { lineOf } from './messages.ts';

/** A session with the real guard. Each step returns what came of it, for the test to say who should hear what. */
export function conversation(settings = {}) {
  const log = [];
  const config = overlay(presetNamed(settings.preset ?? DEFAULT_PRESET).config, settings);
  const guard = new Guard(config, { record: (entry) => log.push(entry) });
  const session = new Session(guard, { server: 'notes', identity: 'notes-server' });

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
      return new Outcome(commands.splice(0), bytes.toString());
    };
    return { writes, says: (message) => writes(lineOf(message)) };
  };

  return {
    client: speaker('client'),
    server: speaker('server'),
    settle: (ticket, outcome) => new Outcome(session.settle(ticket, outcome)),
    serverEnds: (cause) => new Outcome(session.serverEnded(cause)),
    rules: () => log.map(({ rule }) => rule),
    log,
    guard,
    session,
  };
}

class Outcome {
  constructor(commands, said) {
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

  /** Returns the ticket. */
  isHeld() {
    expect(this.commands).toEqual([{ type: 'hold', ticket: expect.any(Number) }]);
    return this.commands[0].ticket;
  }
}
