import { existsSync } from 'node:fs';
import { keysThatOnlyLog } from '../config/load.ts';
import { counted } from '../review/page/words.ts';
import { timeSince } from '../review/since.ts';
import { applyGroups } from '../review/tuning/apply.ts';
import { type Survey, survey } from '../review/tuning/groups.ts';
import { offerFor, scopesFor } from '../review/tuning/proposals.ts';
import { forecastText } from '../review/tuning/wording.ts';
import { Store } from '../store/store.ts';
import { type ExceptingOptions, printAdded } from './allow.ts';
import { paint, print, printJson, visible } from './terminal.ts';
import { askAbout, printGroup } from './tune-groups.ts';

interface Options extends ExceptingOptions {
  readonly apply?: string[];
  readonly since?: string;
  readonly json?: boolean;
}

export async function tune({ apply, json, since: written, config, widen: scope, reason }: Options): Promise<void> {
  const store = new Store();
  const since = timeSince(written);
  const choice = { scope, reason };
  if (apply) {
    for (const { id, group, added } of await applyGroups(store, apply, { config, ...choice })) {
      if (json) printJson({ id, file: group?.file, added });
      else if (group) printAdded(group.file, added);
      else
        print(
          `Group ${id} starts with a passage that is already excepted; nothing changed. \`sluice tune\` shows what is left.`,
        );
    }
    return;
  }

  const found = await survey(store, { since, config });
  const { groups, forecast, excepted } = found;
  if (json) {
    printJson({ type: 'summary', ...forecast, excepted });
    for (const group of groups) {
      const { advice, lastTime, passages } = group;
      printJson({
        type: 'group',
        ...group,
        lastTime: new Date(lastTime),
        passages: passages.map((passage) => ({ ...passage, time: new Date(passage.time) })),
        scopes: advice ? [] : scopesFor(passages),
        exceptions: advice ? [] : offerFor(passages, choice),
      });
    }
    return;
  }

  if (store.audit.after(0, 1).length === 0)
    return print('Nothing has been recorded yet. `sluice doctor` shows whether your clients go through Sluice.');
  printSummary(found, written === undefined ? '' : ' in that time');
  for (const file of new Set(groups.filter(({ wasLogged, advice }) => wasLogged && !advice).map(({ file }) => file))) {
    const keys = existsSync(file) ? await keysThatOnlyLog(file) : [];
    if (keys.length > 0)
      print(`To switch, also remove ${keys.join(' and ')} from ${visible(file)}: no preset overrides that.`);
  }
  if (groups.every(({ advice }) => advice) || !(process.stdin.isTTY && process.stdout.isTTY)) {
    for (const group of groups) printGroup(store, group, choice);
    if (groups.some(({ advice }) => !advice))
      print('\nExcept a group with `sluice tune --apply GROUP`, or one passage with `sluice allow ID`.');
  } else if (await askAbout(store, groups, choice)) {
    print('\nRunning proxies follow within a second.');
    const left = await survey(store, { since, config });
    if (forecastText(forecast)) printForecast(`With these exceptions, switching`, left);
    if (left.groups.length > 0) print(`\`sluice tune\` now shows ${counted(left.groups.length, 'group')}.`);
  }
}

function printSummary(found: Survey, period: string): void {
  const { groups, excepted, forecast, cutShort } = found;
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  const lifted = excepted > 0 ? ` Your exceptions lift ${counted(excepted, count > 0 ? 'other' : 'finding')}.` : '';
  const summary =
    count > 0 ? `${counted(count, 'finding')} in ${counted(groups.length, 'group')}` : 'No findings to review';
  print(`${paint('bold', `${summary}${period}.`)}${lifted}`);
  if (forecastText(forecast)) printForecast('Switching', found);
  for (const { id, unrecorded = 0, paths } of cutShort) {
    const widened = `sluice allow ${id} --widen ${paths ? 'path' : 'tool'}`;
    print(
      `The message of finding ${id} had ${counted(unrecorded, 'more passage')} than were recorded, which no exception lifts. They come up when it next passes, or \`${widened}\` lifts them all.`,
    );
  }
  if (groups.some(({ advice }) => !advice)) print('Some may be real attacks or leaks: except only what you recognise.');
}

function printForecast(lead: string, { forecast }: Survey): void {
  print(`${lead} to claude-code would have ${forecastText(forecast) || 'changed nothing'}.`);
}
