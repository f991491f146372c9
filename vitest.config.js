import { defineConfig } from 'vitest/config';
import { PATIENT } from './test/support/runs.ts';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/setup.ts',
    reporters: ['default', './test/support/skip-reporter.ts'],
    unstubEnvs: true,
    // Only a hang should reach these, however loaded the machine is.
    testTimeout: PATIENT.timeout,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    // End-to-end tests mostly wait, so even a small machine runs two files at once.
    maxWorkers: 2,
  },
});
