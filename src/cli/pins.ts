import { UserError } from '../config/errors.ts';
import { fingerprintOf } from '../pins/canonical.ts';
import {
  approveChange,
  type Change,
  diffOf,
  forgetPins,
  isChange,
  markShown,
  STATUS_MEANINGS,
  selectPins,
} from '../pins/review.ts';
import { counted } from '../review/page/words.ts';
import { subjectOf } from '../review/record-text.ts';
import { INSTRUCTIONS, type Pin } from '../store/pin-table.ts';
import { Store } from '../store/store.ts';
import { complain, paint, print, printJson, visible } from './terminal.ts';

type Name = string | undefined;

const NO_CHANGES = 'No definition differs from its pin.';

function fieldsOf({ server, identity, tool, status, pinned, offered, time }: Pin) {
  const [fingerprint, offer] = [pinned, offered].map((definition) =>
    definition === null ? undefined : fingerprintOf(definition),
  );
  return { server, identity, tool, status, fingerprint, offered: offer, time: new Date(time) };
}

export function list(server: Name, tool: Name, { json }: { json?: boolean }): void {
  // That a server has no instructions is pinned, and not worth a line.
  const pins = selectPins(new Store(), server, tool).filter(
    (pin) => pin.tool !== INSTRUCTIONS || pin.pinned !== '""' || isChange(pin),
  );
  if (pins.length === 0 && !json)
    print('Nothing is pinned yet. A tool is pinned when a wrapped server first lists it.');
  if (json) pins.map(fieldsOf).forEach(printJson);
  else printPins(pins);
}

function printPins(pins: readonly Pin[]): void {
  pins.forEach((pin, index) => {
    if (pin.identity !== pins[index - 1]?.identity)
      print(`${paint('bold', visible(pin.server))}  ${visible(pin.identity)}`);
    const status = isChange(pin) ? paint('yellow', STATUS_MEANINGS[pin.status]) : 'pinned';
    print(`  ${visible(pin.tool).padEnd(36)}  ${status}`);
  });
}

export function diff(server: Name, tool: Name, { json }: { json?: boolean }): void {
  const store = new Store();
  const changes = selectPins(store, server, tool).filter(isChange);
  for (const change of changes) {
    if (json) printJson({ ...fieldsOf(change), diff: diffOf(change) });
    else printChange(change);
    markShown(store, change);
  }
  if (!json)
    print(changes.length > 0 ? 'To accept what you see here: sluice pins approve [SERVER [TOOL]]' : NO_CHANGES);
}

export function approve(server: Name, tool: Name): void {
  const store = new Store();
  const changes = selectPins(store, server, tool).filter(isChange);
  if (changes.length === 0) print(NO_CHANGES);
  const followsDiff = changes.some(({ shown }) => shown !== null);
  for (const change of changes) {
    try {
      if (change.shown === null && followsDiff)
        throw new UserError(`${subjectOf(change)} was not among the changes that you saw; run \`sluice pins diff\``);
      if (change.shown === null && change.status === 'flagged' && tool === undefined)
        throw new UserError(
          `${subjectOf(change)} looks like an attack; see it with \`sluice pins diff\` before you approve it`,
        );
      if (change.shown === null) printChange(change);
      approveChange(store, change, change.shown ?? fingerprintOf(change.offered), 'command');
      print(`Approved ${visible(subjectOf(change))}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      complain(error.message);
      process.exitCode = 1;
    }
  }
}

export function forget(server: Name, tool: Name, { all }: { all?: boolean }): void {
  if (server === undefined && !all) throw new UserError('name a server, or pass --all to forget every pin');
  const store = new Store();
  const pins = selectPins(store, server, tool);
  forgetPins(store, pins);
  print(`Forgot ${counted(pins.length, 'pin')}. What is listed next is scanned and pinned anew.`);
}

function printChange(change: Change): void {
  print(`${paint('bold', visible(subjectOf(change)))}: ${STATUS_MEANINGS[change.status]}`);
  for (const line of diffOf(change).map(visible))
    print(line[0] === ' ' ? line : paint(line[0] === '-' ? 'red' : 'green', line));
  print('');
}
