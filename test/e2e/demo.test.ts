import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../support/folders.ts';
import { inProject, start } from '../support/sluice.ts';

test("the demo shows its three outcomes whatever the user's config, and leaves nothing behind", async () => {
  const env = { TMPDIR: folderWith(), SLUICE_CONFIG: fileWith('mode: monitor') };
  const { status, stdout } = await start([process.execPath, inProject('docs/demo.js')], { env }).finish();
  expect(stdout).toMatch(/PASSED.*REFUSED.*secret\..*BLOCKED.*injection\./s);
  expect(status).toBe(0);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
