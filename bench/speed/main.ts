import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { roundTrips } from './round-trip.ts';
import { Texts } from './texts.ts';
import { throughput } from './throughput.ts';

const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
const folders = positionals.length > 0 ? positionals : ['node_modules'];
const texts = new Texts(folders);

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}; text from ${folders.join(', ')}`);
if (values.only !== 'round-trips') await throughput(texts, values.only !== 'sluice');
if (!values.only || values.only === 'round-trips') await roundTrips(texts);
