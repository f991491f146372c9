import { JsonError, tryReadJson } from '../json/reader.ts';
import { membersOf } from './batch.ts';
import { type Envelope, type Message, messageOf, type Side } from './envelope.ts';
import { looseId } from './open-requests.ts';
import { SALVAGED_BYTES, salvageEnvelope } from './salvage.ts';

/** What HTTP needs to know to route a message. The session alone judges it. */
export interface Glance extends Envelope {
  readonly line: Buffer;
  /** Missing where only the two ends were read. */
  readonly message?: Message;
}

const MOST_READ_WHOLE = 2 * SALVAGED_BYTES;
// The most that the config allows.
export const DEEPEST = 2000;
const MOST_IN_A_BATCH = 1_000_000;

/** One glance for each message in a line. Unless `whole` is set, a long one is known by its two ends. */
export function glancesAt(from: Side, line: Buffer, whole = false): Glance[] {
  const members = membersOf(line, MOST_IN_A_BATCH) ?? [line];
  return members.flatMap((member) => glanceAt(from, member, whole) ?? []);
}

export function readMessage(from: Side, line: Buffer): Message | undefined {
  const document = tryReadJson(line, DEEPEST);
  return document instanceof JsonError ? undefined : messageOf(from, document);
}

function glanceAt(from: Side, line: Buffer, whole: boolean): Glance | undefined {
  if (!whole && line.length > MOST_READ_WHOLE) {
    const envelope = salvageEnvelope(from, line) ?? salvageEnvelope(from, line, line);
    if (envelope?.id !== undefined) return { ...envelope, line };
  }
  const message = readMessage(from, line);
  const envelope = message ?? salvageEnvelope(from, line, line);
  return envelope && { kind: envelope.kind, id: envelope.id, line, message };
}

/** The source text of a member at any depth of `params`. */
export function rawParam(message: Message | undefined, ...path: string[]): string | undefined {
  const node = message?.document.at(message.params, ...path);
  return node === undefined ? undefined : message?.document.raw(node);
}

/** `id` is source text. */
export function cancellationOf(id: string): Buffer {
  return Buffer.from(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":${id}}}\n`);
}

/** The entry for the id that an answer bears. As in the session, `"8"` answers `8`, and so does a rounded number. */
export function entryAnswered<T>(open: ReadonlyMap<string, T>, id: string): [string, T] | undefined {
  const exact = open.get(id);
  if (exact !== undefined) return [id, exact];
  const value = looseId(id);
  return [...open].find(([asked]) => looseId(asked) === value);
}
