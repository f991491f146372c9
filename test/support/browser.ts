import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';

const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find((file) => existsSync(file));

const QUIET = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);

let launched;
afterAll(async () => (await launched)?.close());

/** A page of its own in real Chromium. The test fails if a script throws or the page's policy refuses something. */
export async function newPage(skip, options = {}) {
  skip(!executablePath, 'needs chromium');
  launched ??= chromium.launch({ executablePath, args: [...QUIET, '--no-first-run'] });
  const context = await (await launched).newContext(options);
  const page = await context.newPage();
  const [problems, requests] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && problems.push(message.text()));
  page.on('request', (request) => requests.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  return Object.assign(page, { requested: requests });
}
