import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'open',
  // `start` would need cmd.exe, which reads `&` in a URL as a second command.
  win32: 'rundll32 url.dll,FileProtocolHandler',
};

/** Opens an http(s) URL with `$BROWSER` or the system's opener, with no shell. Resolves to whether one started. */
export async function openInBrowser(url: string | URL): Promise<boolean> {
  const { href, protocol } = new URL(url);
  if (protocol !== 'http:' && protocol !== 'https:') return false;
  // By convention $BROWSER is a list of commands to try, in which %s stands for the URL.
  for (const opener of process.env.BROWSER ? process.env.BROWSER.split(delimiter) : [systemOpener()]) {
    const [command, ...words] = existsSync(opener) ? [opener] : opener.trim().split(/\s+/);
    const args = opener.includes('%s') ? words.map((word) => word.split('%s').join(href)) : [...words, href];
    try {
      const child = spawn(command, args, { detached: true, stdio: 'ignore', windowsHide: true });
      await once(child, 'spawn');
      child.unref();
      return true;
    } catch {
      // The next one may be installed.
    }
  }
  return false;
}

function systemOpener(): string {
  return OPENERS[process.platform] ?? 'xdg-open';
}
