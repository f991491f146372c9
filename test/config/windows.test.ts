import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openInBrowser } from '../../src/config/browser.ts';
import { notify } from '../../src/review/notify.ts';

vi.mock('node:child_process', () => ({
  spawn: vi.fn(() => {
    const child = Object.assign(new EventEmitter(), { unref() {} });
    setImmediate(() => child.emit('spawn'));
    return child;
  }),
}));

test("on Windows the system's programs are named in full, and the browser is not hidden", async () => {
  vi.stubGlobal(
    'process',
    Object.create(process, { platform: { value: 'win32' }, env: { value: { SystemRoot: 'D:\\Win' } } }),
  );
  onTestFinished(vi.unstubAllGlobals);
  await openInBrowser('https://notes.example/?a&b');
  notify({ id: 1, text: ['A call waits'] });
  const [browser, [balloon]] = spawn.mock.calls;
  expect(browser).toEqual([
    'D:\\Win\\System32\\rundll32.exe',
    ['url.dll,FileProtocolHandler', 'https://notes.example/?a&b'],
    { detached: true, stdio: 'ignore' },
  ]);
  expect(balloon).toBe('D:\\Win\\System32\\WindowsPowerShell\\v1.0\\powershell.exe');
});
