import { writeFileSync } from 'node:fs';
import { packWeights } from '../../src/scan/model/weights.ts';
import { readCorpus } from './corpus.ts';
import { lessonsOf, readOwnRows, trainerOf } from './training.ts';

const WEIGHTS = 'patterns/model/weights.bin';

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error('Training needs the public corpus: make train CORPUS=folder');
  process.exit(2);
}
const rows = [...readCorpus(corpus), ...readOwnRows()];
writeFileSync(WEIGHTS, packWeights(trainerOf(lessonsOf(rows))()));
console.log(`Trained on ${rows.length} rows and wrote ${WEIGHTS}`);
