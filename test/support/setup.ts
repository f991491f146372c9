import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Each test file gets a home of its own, so no test reads or changes the developer's config.
const home = realpathSync(mkdtempSync(join(tmpdir(), 'sluice-test-')));
process.env.HOME = home;
process.env.USERPROFILE = home;
delete process.env.SLUICE_HOME;
delete process.env.SLUICE_CONFIG;

afterAll(() => rmSync(home, { recursive: true, force: true }));
