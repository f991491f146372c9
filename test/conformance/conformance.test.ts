import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import {
  BROWSER,
  EVERYTHING,
  LOOPBACK_ONLY,
  OFFICIAL,
  startHttpServer,
  startListener,
} from '../support/servers/http.ts';
import { inProject, start } from '../support/sluice.ts';

const SUITE = [
  process.execPath,
  ...LOOPBACK_ONLY,
  inProject('node_modules/@modelcontextprotocol/conformance/dist/index.js'),
];
const AGENT = `${process.execPath} ${inProject('test/conformance/agent.js')}`;
const [HANDSHAKE, STATELESS] = ['2025-11-25', '2026-07-28'];

const auth = (names) =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => `auth/${name}`);
const CLIENT_SCENARIOS = {
  '2025-03-26': auth('2025-03-26-oauth-metadata-backcompat 2025-03-26-oauth-endpoint-fallback'),
  [HANDSHAKE]: [
    ...['initialize', 'tools_call', 'elicitation-sep1034-client-defaults', 'sse-retry'],
    ...auth(`metadata-default metadata-var1 metadata-var2 metadata-var3 basic-cimd pre-registration
      scope-from-www-authenticate scope-from-scopes-supported scope-omitted-when-undefined scope-step-up scope-retry-limit
      token-endpoint-auth-basic token-endpoint-auth-post token-endpoint-auth-none`),
  ],
  [STATELESS]: [
    ...['tools_call', 'request-metadata', 'sep-2322-client-request-state', 'json-schema-ref-no-deref'],
    ...[
      'http-standard-headers',
      'http-custom-headers',
      'http-invalid-tool-headers',
      'json-schema-2020-12-preservation',
    ],
    ...auth(`resource-mismatch offline-access-scope offline-access-not-supported authorization-server-migration
      iss-supported iss-not-advertised iss-supported-missing iss-wrong-issuer iss-unexpected iss-normalized
      metadata-issuer-mismatch`),
  ],
};

/** Runs the suite, and gives every check that it made. */
async function run(args) {
  const folder = folderWith();
  const { status, stdout, stderr } = await start([...SUITE, ...args, '--output-dir', folder], {
    env: { BROWSER },
  }).finish();
  const checks = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('checks.json'))
    .flatMap((file) =>
      JSON.parse(readFileSync(join(folder, file), 'utf8')).map((check) => ({
        ...check,
        scenario: file.replace(/-\d{4}-\d\d-\d\dT.*/, ''),
      })),
    );
  return { status, checks, output: stdout + stderr };
}

const scenariosWith = (checks, status) =>
  new Set(checks.filter((check) => check.status === status).map(({ scenario }) => scenario));

beforeEach(({ skip }) => skip(Number.parseInt(process.versions.node, 10) < 22, 'the conformance suite needs Node 22'));

describe.each(Object.entries(CLIENT_SCENARIOS))('the bridge, on %s', (version, scenarios) => {
  // One of them measures a delay, which a busy machine can stretch.
  test.for(scenarios)('%s', { retry: 2 }, async (scenario) => {
    const { status, checks, output } = await run([
      'client',
      '--command',
      AGENT,
      '--scenario',
      scenario,
      '--spec-version',
      version,
    ]);
    expect(
      checks.filter((check) => ['FAILURE', 'WARNING'].includes(check.status)),
      output,
    ).toEqual([]);
    expect(scenariosWith(checks, 'SUCCESS').size).toBe(1);
    expect(status, output).toBe(0);
  });
});

test.for([
  ['server-everything', [EVERYTHING, 'streamableHttp'], HANDSHAKE],
  ['the official stateless server', [OFFICIAL], STATELESS],
])('the listener passes every scenario that %s passes directly', { timeout: 180_000 }, async ([, server, version]) => {
  const direct = `${await startHttpServer(server)}/mcp`;
  const listener = await startListener(['--upstream', direct]);
  const [alone, through] = await Promise.all(
    [direct, listener.url].map(
      async (url) => (await run(['server', '--url', url, '--suite', 'all', '--spec-version', version])).checks,
    ),
  );
  const failed = scenariosWith(alone, 'FAILURE');
  const passed = [...scenariosWith(alone, 'SUCCESS')].filter((scenario) => !failed.has(scenario));
  expect(passed.length).toBeGreaterThan(10);
  // Even in a scenario that fails either way, the listener must add no failure.
  const failsAlone = ({ scenario, id }) =>
    alone.some((check) => check.scenario === scenario && check.id === id && check.status === 'FAILURE');
  expect(through.filter((check) => check.status === 'FAILURE' && !failsAlone(check))).toEqual([]);
  expect([...scenariosWith(through, 'SUCCESS')]).toEqual(expect.arrayContaining(passed));
  expect(scenariosWith(through, 'FAILURE')).not.toContain('server-dns-rebinding-protection');
});
