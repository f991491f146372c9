import { createInterface } from 'node:readline/promises';
import { addExceptions } from '../config/edit.ts';
import { UserError } from '../config/errors.ts';
import { counted } from '../review/page/words.ts';
import { subjectOf, timeOf } from '../review/record-text.ts';
import { Configs } from '../review/tuning/configs.ts';
import { type Group, hasSeveralTitles, type Passage } from '../review/tuning/groups.ts';
import { type Choice, offerFor, proposalsFor, scopesFor } from '../review/tuning/proposals.ts';
import { evidenceOf, pastTense, reachOf } from '../review/tuning/wording.ts';
import type { Store } from '../store/store.ts';
import { printExceptions } from './allow.ts';
import { complain, highlight, paint, print, visible } from './terminal.ts';

const FEWEST_ALIKE = 3;

type Ask = (prompt: string) => Promise<string>;

export function printGroup(store: Store, group: Group, choice: Choice, position = ''): void {
  const { id, rule, title, action, wasLogged, count, lastTime, passages, further, advice } = group;
  const fate = wasLogged ? `would be ${pastTense(action)}` : pastTense(action);
  print(`\n${paint('dim', position)}${paint('cyan', id)}  ${paint('bold', visible(`${rule}  ${subjectOf(group)}`))}`);
  print(
    `  ${visible(title)} · ${paint('yellow', fate)} · ${counted(count, 'finding')}, last ${timeOf(lastTime).slice(0, 16)}`,
  );
  if (advice) {
    print(`  ${visible(advice)}`);
    return;
  }
  passages.forEach((passage, index) => {
    const via = passage.via && `through ${passage.via.join(', ')}`;
    const where = passage.paths?.join(', ') ?? (passage.excerpt && passage.place);
    const notes = [
      `id ${passage.id}`,
      hasSeveralTitles(passages) && passage.title,
      passages.length > 1 && counted(passage.count, 'finding'),
      via,
      where,
    ];
    const [words, ...more] = evidenceOf(passage, store.audit, highlight);
    print(`${String(index + 1).padStart(4)}. ${words}`);
    for (const line of [...more, paint('dim', visible(notes.filter(Boolean).join(' · ')))]) print(`      ${line}`);
  });
  if (further > 0)
    print(`  Not shown: ${counted(further, 'finding')} in other passages, which come up once these are excepted.`);
  printOffer(group, passages, choice);
  const wider = choice.scope === undefined && neverRepeats(passages) && scopesFor(passages)[1];
  if (wider)
    print(
      `  No two are the same. If the next will differ too, only \`sluice tune --apply ${id} --widen ${wider}\` covers it.`,
    );
}

/** As with log lines, and tokens that are made afresh. */
function neverRepeats(passages: readonly Passage[]): boolean {
  const words = passages[0].excerpt?.match;
  return (
    passages.length >= FEWEST_ALIKE && passages.every(({ count, excerpt }) => count === 1 && excerpt?.match === words)
  );
}

function printOffer({ file }: Group, passages: readonly Passage[], choice: Choice): void {
  const { scope = 'passage' } = choice;
  const offer = offerFor(passages, choice);
  if (offer.length === 0) print(`  The record names no ${scope} to bind an exception to.`);
  else print(`  Proposed for ${visible(file)}, lifting the rule ${reachOf(offer[0])}:`);
  printExceptions(offer);
}

/** Takes the user through the groups, and writes each answer at once. Returns whether any exception was added. */
export async function askAbout(store: Store, groups: readonly Group[], choice: Choice): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close it, and leave its question unanswered.
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('quit')));
  const ask: Ask = async (prompt) =>
    (await Promise.race([closed, terminal.question(`  ${prompt} `).catch(() => 'quit')])).trim().toLowerCase();
  let hasAdded = false;
  try {
    for (const [index, group] of groups.entries()) {
      if (hasAdded && (await isLifted(group))) continue;
      printGroup(store, group, choice, `[${index + 1}/${groups.length}] `);
      const exceptions = group.advice ? [] : await decide(group, choice, ask);
      if (exceptions === 'quit') break;
      if (exceptions.length === 0) continue;
      try {
        const added = await addExceptions(group.file, exceptions);
        hasAdded ||= added.length > 0;
        print(`  ${paint('green', `Added ${counted(added.length, 'exception')}.`)}`);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        complain(error.message);
        process.exitCode = 2;
      }
    }
  } finally {
    terminal.close();
  }
  return hasAdded;
}

// An earlier answer that was widened may have covered it.
async function isLifted({ file, passages, further, advice }: Group): Promise<boolean> {
  if (advice || further > 0) return false;
  const configs = new Configs(file);
  await configs.load(passages);
  return passages.every((passage) => configs.lifts(passage));
}

async function decide(group: Group, choice: Choice, ask: Ask) {
  const { passages } = group;
  const wider = scopesFor(passages).filter((scope) => scope !== 'passage');
  const options = [
    '[y]es',
    '[N]o',
    passages.length > 1 && 'only some (1 2 …)',
    wider.length > 0 && `whole ${wider.map((scope) => `[${scope[0]}]${scope.slice(1)}`).join('/')}`,
    '[q]uit',
  ];
  for (;;) {
    const answer = await ask(`${paint('bold', 'False alarm?')} ${options.filter(Boolean).join(', ')}:`);
    const means = (word: string) => answer === word || answer === word[0];
    if (means('quit')) return 'quit';
    if (answer === '' || means('no')) return [];
    const picked = means('yes') ? passages : answer.split(/[\s,]+/).map((number) => passages[Number(number) - 1]);
    const offer = picked.every(Boolean) ? offerFor(picked, choice) : [];
    if (offer.length > 0) return offer;
    const scope = wider.find(means);
    if (!scope) continue;
    printOffer(group, passages, { ...choice, scope });
    const confirmation = await ask(
      `${paint('bold', 'Real attacks or leaks there would pass this rule too. Add it?')} [y/N]:`,
    );
    if (confirmation === 'quit') return 'quit';
    if (/^y(?:es)?$/.test(confirmation)) return proposalsFor(passages, { ...choice, scope });
  }
}
