import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { bridges } from './bridge.ts';
import { commandRuns } from './commands.ts';
import { growth } from './growth.ts';
import { hookRuns } from './hook.ts';
import { fillWithMarks, flowMarks } from './marks.ts';
import { record } from './record.ts';
import { roundTrips } from './round-trip.ts';
import { startUps } from './start-up.ts';
import { Texts } from './texts.ts';
import { throughput } from './throughput.ts';
import { webProxy } from './web.ts';

const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
const folders = positionals.length > 0 ? positionals : ['node_modules'];
const texts = new Texts(folders);

const PARTS: Record<string, () => unknown> = {
  sluice: () => throughput(texts, false),
  throughput: () => throughput(texts, true),
  'round-trips': () => roundTrips(texts),
  'start-up': () => startUps(),
  marks: () => flowMarks(texts),
  'round-trips-with-marks': () => roundTrips(texts, fillWithMarks),
  growth: () => growth(texts),
  record: () => record(),
  bridges: () => bridges(texts),
  commands: () => commandRuns(texts),
  hook: () => hookRuns(),
  web: () => webProxy(texts),
};
// `sluice` is `throughput` without the peers.
const chosen = values.only?.split(',') ?? Object.keys(PARTS).filter((name) => name !== 'sluice');
if (chosen.some((name) => !PARTS[name])) throw new Error(`ONLY takes any of: ${Object.keys(PARTS).join(',')}`);

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}; text from ${folders.join(', ')}`);
for (const name of chosen) await PARTS[name]();
