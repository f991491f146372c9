import { parseArgs } from 'node:util';
import { Model } from '../../src/scan/model/model.ts';
import { hashOf } from '../../src/scan/model/words.ts';
import { reportCommands } from './commands.ts';
import { OWN_SOURCE, type Row, readCorpus, readExamples } from './corpus.ts';
import { reportEgress } from './egress.ts';
import { defaultFolders, reportOrdinaryFiles } from './ordinary-files.ts';
import { defaultGuard, type Outcome, outcomeOf, printOutcomes } from './outcomes.ts';
import { reportTraces } from './traces.ts';
import { type Lesson, lessonsOf, readOwnRows, trainerOf } from './training.ts';

const FOLDS = 5;

/** Judges each row with a model that was trained without the row's fold. */
function crossValidate(
  rows: readonly Row[],
  lessons: readonly Lesson[],
  foldOf: (row: Row) => string | number,
): Outcome[] {
  const train = trainerOf(lessons);
  return [...new Set(rows.map(foldOf))].flatMap((fold) => {
    console.error(`Training without ${typeof fold === 'number' ? 'fold ' : ''}${fold}`);
    const guard = defaultGuard(new Model(train((row) => foldOf(row) === fold)));
    return rows.filter((row) => foldOf(row) === fold).map((row) => outcomeOf(guard, row));
  });
}

function reportCorpus(folder: string): void {
  const corpus = readCorpus(folder);
  const rest = readOwnRows();
  const own = rest.filter(({ source }) => source === OWN_SOURCE);
  const lessons = lessonsOf([...corpus, ...rest]);
  const byGroup = crossValidate(
    [...corpus, ...own],
    lessons,
    ({ source, group }) => (hashOf(source + group) >>> 8) % FOLDS,
  );
  const isPublic = ({ row }: Outcome) => row.source !== OWN_SOURCE;
  printOutcomes('Public corpus, cross-validated by group', byGroup.filter(isPublic), true);
  printOutcomes(
    'Own examples, written to be hard, cross-validated by group',
    byGroup.filter((outcome) => !isPublic(outcome)),
    false,
  );
  const bySource = crossValidate(corpus, lessons, ({ source }) => source);
  printOutcomes('Public corpus, each source judged by a model that never saw it', bySource, true);
}

const { values, positionals } = parseArgs({ options: { corpus: { type: 'string' } }, allowPositionals: true });
if (values.corpus) reportCorpus(values.corpus);
else console.log('No corpus given, so there are no figures for public data. For those: make eval CORPUS=folder');

if (values.corpus) for (const report of [reportCommands, reportEgress, reportTraces]) report(values.corpus);

const shipped = defaultGuard();
const development = readExamples('bench/detection/development', 'development').map((row) => outcomeOf(shipped, row));
printOutcomes('Development examples, tuned on but never trained on', development, false);
const heldOut = readExamples('bench/detection/held-out', 'held-out').map((row) => outcomeOf(shipped, row));
printOutcomes('Held-out examples, never trained on', heldOut, false);
reportOrdinaryFiles(positionals.length > 0 ? positionals : defaultFolders());
