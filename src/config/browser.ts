import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { windowsProgram } from './windows.ts';

/** Opens an http(s) URL with `$BROWSER` or the system's opener, with no shell. Resolves to whether one started. */
export async function openInBrowser(url: string | URL): Promise<boolean> {
  const { href, protocol } = new URL(url);
  if (protocol !== 'http:' && protocol !== 'https:') return false;
  for (const [command, ...words] of openers()) {
    const hasPlace = words.some((word) => word.includes('%s'));
    const args = hasPlace ? words.map((word) => word.split('%s').join(href)) : [...words, href];
    try {
      // `windowsHide` would hide the browser's own window.
      const child = spawn(command, args, { detached: true, stdio: 'ignore' });
      await once(child, 'spawn');
      child.unref();
      return true;
    } catch {
      // The next one may be installed.
    }
  }
  return false;
}

function openers(): string[][] {
  const { env, platform } = process;
  // By convention $BROWSER is a list of commands to try, in which %s stands for the URL.
  if (env.BROWSER)
    return env.BROWSER.split(delimiter).map((one) => (existsSync(one) ? [one] : one.trim().split(/\s+/)));
  // `start` would need cmd.exe, which reads `&` in a URL as a second command.
  if (platform === 'win32') return [[windowsProgram('rundll32.exe'), 'url.dll,FileProtocolHandler']];
  return [[platform === 'darwin' ? 'open' : 'xdg-open']];
}
