import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { INTERNAL_ERROR } from '../../src/mcp/errors.ts';
import { fakeToken } from '../support/fakes.ts';
import { fileWith } from '../support/folders.ts';
import { call, lineOf, request } from '../support/messages.ts';
import { isRunning, jsonLines, MOCK, proxied, script, start, startProxy } from '../support/sluice.ts';

const STUBBORN = script(`
  process.on('SIGTERM', () => {});
  setTimeout(() => {}, 90_000);
  console.error('pid', process.pid);`);
const underShell = (command) => ['sh', '-c', '"$@"; true', 'sh', ...command];

async function serverPid({ output }) {
  await expect.poll(() => output.stderr).toMatch(/pid \d+\n/);
  const pid = Number(/pid (\d+)/.exec(output.stderr)[1]);
  onTestFinished(() => {
    if (isRunning(pid)) process.kill(pid, 'SIGKILL');
  });
  return pid;
}

const isGone = (pid) => expect.poll(() => isRunning(pid)).toBe(false);

describe('when the server ends', () => {
  test('its status is passed on, and open requests get an error', async () => {
    const proxy = startProxy(MOCK);
    proxy.send(call(1, 'never'), call(2, 'exit', { status: 7 }));
    const { status, stdout } = await proxy.ended();
    const error = { code: INTERNAL_ERROR, message: expect.stringContaining('status 7') };
    expect(jsonLines(stdout)).toMatchObject([1, 2].map((id) => ({ id, error })));
    expect(status).toBe(7);
  });

  test('by a signal, the status is that of a shell', async () => {
    expect((await startProxy(['sh', '-c', 'kill -KILL $$']).ended()).status).toBe(137);
  });

  test('what it left running is ended too', async () => {
    const proxy = startProxy(['sh', '-c', '"$@" & read _; exit 3', 'sh', ...STUBBORN]);
    const pid = await serverPid(proxy);
    proxy.send(request(1, 'ping'));
    expect((await proxy.ended()).status).toBe(3);
    await isGone(pid);
  });

  test('only its output, and lives on, the client is not left waiting', async () => {
    const proxy = startProxy(['sh', '-c', 'read _; exec sleep 90 >&-']);
    expect((await proxy.ask(request(1, 'ping'))).error.code).toBe(INTERNAL_ERROR);
  });
});

describe('a command that cannot start', () => {
  test('says so in one line', async () => {
    expect(await startProxy(['no-such-server']).finish()).toEqual({
      status: 127,
      stdout: '',
      stderr: 'sluice: cannot start "no-such-server": command not found\n',
    });
    expect((await startProxy(['/opt/My Tools/notes']).finish()).stderr).toContain(
      '"/opt/My Tools/notes": command not found\n',
    );
    expect((await startProxy(['npx -y some-server']).finish()).stderr).toContain('each word as an argument');
    const { status, stderr } = await startProxy([fileWith('', 'notes.txt')]).finish();
    expect([status, stderr]).toEqual([126, expect.stringMatching(/^sluice: .*permission denied\n$/)]);
  });

  test('is named without the secret in it', async () => {
    expect((await startProxy(['notes --token plain']).finish()).stderr).toContain('cannot start "notes …"');
    expect((await startProxy(['/bin/notes --db-pass plain']).finish()).stderr).toContain('start "/bin/notes …"');
    expect((await startProxy([`./${fakeToken()}`]).finish()).stderr).toContain('cannot start "./[masked ');
  });
});

describe('at the end of input', () => {
  test('late and large answers are still delivered whole', async () => {
    const input = [request(1, 'ping'), request(2, 'ping'), call(3, 'later', { milliseconds: 500, times: 2_000_000 })];
    const { status, stdout } = await startProxy(MOCK).finish(input.map(lineOf).join(''));
    expect(jsonLines(stdout).map(({ result }) => result.content?.[0].text.length)).toEqual([
      undefined,
      undefined,
      2_000_000,
    ]);
    expect(status).toBe(0);
  });

  test('a server that neither answers nor stops is killed, with its children', async () => {
    const proxy = startProxy(underShell(STUBBORN), { flags: ['--config', fileWith('limits: {drain_seconds: 0}')] });
    const pid = await serverPid(proxy);
    const { stdout } = await proxy.finish(lineOf(request(1, 'ping')));
    expect(jsonLines(stdout)).toMatchObject([{ id: 1, error: { code: INTERNAL_ERROR } }]);
    await isGone(pid);
  });

  test('an idle server that ignores it is stopped', async () => {
    expect((await startProxy(['sleep', '90']).finish()).status).toBe(143);
  });
});

describe('a signal to Sluice', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s reaches the server, which chooses the status', async (signal) => {
    const proxy = startProxy(
      script(
        `process.on('${signal}', () => process.exit(9)); setTimeout(() => {}, 90_000); console.error('pid', process.pid)`,
      ),
    );
    await serverPid(proxy);
    proxy.child.kill(signal);
    expect((await proxy.ended()).status).toBe(9);
  });

  test.each(['SIGTERM', 'SIGKILL'])('%s leaves no orphan, not even a stubborn grandchild', async (signal) => {
    const proxy = startProxy(underShell(STUBBORN));
    const pid = await serverPid(proxy);
    proxy.child.kill(signal);
    await isGone(pid);
  });
});

describe('when the client goes away', () => {
  test('by closing its end of the output, Sluice stops the server', async () => {
    const proxy = startProxy(MOCK);
    const { result } = await proxy.ask(call(1, 'pid'));
    proxy.child.stdout.destroy();
    proxy.send(request(2, 'ping'));
    await once(proxy.child, 'exit');
    await isGone(Number(result.content[0].text));
  });

  test('with a call still open, Sluice does not wait for the answer', async () => {
    const server = ['sh', '-c', 'read _; echo pid $$ >&2; exec sleep 90'];
    const client = start(underShell(proxied(server, ['--config', fileWith('limits: {drain_seconds: 3600}')])));
    client.send(request(1, 'ping'));
    const pid = await serverPid(client);
    client.child.kill('SIGKILL');
    await isGone(pid);
  });
});
