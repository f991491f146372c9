import { spawn } from 'node:child_process';
import { windowsProgram } from '../config/windows.ts';
import type { Question } from '../guard/questions.ts';
import { visible } from '../guard/visible.ts';

const QUIET_MILLISECONDS = 5000;
const LONGEST_TEXT = 200;

const BALLOON = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
$icon = New-Object System.Windows.Forms.NotifyIcon -Property @{ Icon = [System.Drawing.SystemIcons]::Shield; Visible = $true }
$icon.ShowBalloonTip(10000, $env:SLUICE_TITLE, $env:SLUICE_TEXT, 'Warning'); Start-Sleep 10; $icon.Dispose()`;

// The text is always an argument or a variable, and never part of a script.
function commandFor(title: string, text: string): string[] {
  if (process.platform === 'win32')
    return [windowsProgram('WindowsPowerShell/v1.0/powershell.exe'), '-NoProfile', '-Command', BALLOON];
  if (process.platform !== 'darwin')
    return ['notify-send', '--app-name=Sluice', '--', title, text.replace(/[<>&\\]/g, ' ')];
  const script = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];
  return ['osascript', ...script.flatMap((line) => ['-e', line]), title, text];
}

let quietUntil = 0;

/** Shows a question on the desktop, if there is one. A burst of questions makes one notification. */
export function notify({ id, text: [summary] }: Question): void {
  if (Date.now() < quietUntil) return;
  quietUntil = Date.now() + QUIET_MILLISECONDS;
  const [title, text] = [`Answer with: sluice approve ${id}`, visible(summary).slice(0, LONGEST_TEXT)];
  const [command, ...args] = commandFor(title, text);
  const env = { ...process.env, SLUICE_TITLE: title, SLUICE_TEXT: text };
  spawn(command, args, { env, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref();
}
