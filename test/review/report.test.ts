import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { newPage } from '../support/browser.ts';
import { newStore } from '../support/conversation.ts';
import { fakeToken } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { gateway } from '../support/guard.ts';
import { sluice } from '../support/sluice.ts';
import { addFinding, addFlow, addMarkup, MARKUP_AS_SHOWN } from './dashboard/serving.ts';

function reporting(store = newStore()) {
  const cwd = folderWith();
  const run = (...args) => sluice(['report', ...args], { cwd, env: { SLUICE_HOME: store.folder.path } });
  return { store, run, file: join(cwd, 'sluice-report.html') };
}

test('it shows charts, top findings, flows and the chain, with no script and nothing from outside', async ({
  skip,
}) => {
  const page = await newPage(skip, { javaScriptEnabled: false });
  const { store, run, file } = reporting();
  const { refusalOf } = gateway({}, { store });
  for (const note of ['hello', fakeToken(1), fakeToken(2)]) refusalOf({ note });
  addFlow(store);
  addMarkup(store);
  expect(await run()).toEqual({ status: 0, stdout: `Wrote ${file}\n`, stderr: '' });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readFileSync(file, 'utf8')).not.toMatch(/<script|<img|ghp_/);

  await page.goto(pathToFileURL(file).href);
  expect(await page.locator('.tile b').allInnerTexts()).toEqual(['3', '2', '4', '4']);
  expect(await page.getByRole('img').count()).toBe(3);
  expect(await page.locator('article').first().innerText()).toMatch(/Password or key.*2 times.*\[masked\]/s);
  expect(await page.locator('.flow').last().innerText()).toMatch(/read on files.*record 7.*send on mail/s);
  const { id, hash } = store.chain.head();
  expect(await page.innerText('.notice')).toMatch(new RegExp(`intact.*--head ${id}:${hash}`, 's'));
  expect(await page.innerText('main')).toContain(MARKUP_AS_SHOWN);
  expect(page.requested).toHaveLength(1);
});

test('a chart tells two rules of one family apart', async () => {
  const { store, run } = reporting();
  for (const rule of ['policy.env-files', 'policy.drop-sites'])
    store.chain.append({ kind: 'finding', server: 'files', rule, verdict: 'block' });
  const { stdout } = await run('-o', '-');
  for (const name of ['env-files', 'drop-sites']) expect(stdout).toContain(`Risky action: ${name}`);
});

test('it covers seven days, or what --since says', async () => {
  const { store, run } = reporting();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 8 * 86_400_000);
  addFinding(store, { tool: 'long_ago' });
  clock.mockRestore();
  expect((await run('-o', '-')).stdout).toContain('No findings');
  for (const since of ['9d', '1960-01-01'])
    expect((await run('-o', '-', '--since', since)).stdout).toContain('long_ago');
  for (const since of ['soon', '2999-01-01', '2021-02-31'])
    expect(await run('--since', since)).toMatchObject({ status: 2, stderr: expect.stringContaining('--since') });
});

test('a changed record is reported, even one that can no longer be read', async () => {
  const { store, run } = reporting();
  const call = store.chain.append({ kind: 'call', server: 'mail', verdict: 'refuse' });
  addFinding(store, {}, { call });
  addFinding(store);
  store.database.run(`UPDATE records SET detail = '{' WHERE id != 2`);
  const { stdout, stderr } = await run('-o', '-');
  expect(stdout).toMatch(/altered or damaged.*record 1 has been changed/);
  expect(stderr).toContain('the chain is broken');
});

test('it replaces an earlier report and nothing else', async () => {
  const { run, file } = reporting();
  expect([(await run()).status, (await run()).status]).toEqual([0, 0]);
  expect(readFileSync(file, 'utf8')).toContain('Nothing has been recorded yet');
  writeFileSync(file, '<!doctype html>\nmy page');
  expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining('is not a Sluice report') });
  expect(readFileSync(file, 'utf8')).toBe('<!doctype html>\nmy page');
  for (const output of ['.', 'missing/report.html'])
    expect(await run('-o', output)).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot write') });
});
