import { existsSync, readFileSync } from 'node:fs';

/** A process's resident memory, now or at its peak. Only Linux tells. */
export function megabytesOf(pid: number | undefined, when: 'now' | 'peak' = 'now'): number {
  const status = `/proc/${pid}/status`;
  const field = when === 'peak' ? /VmHWM:\s*(\d+)/ : /VmRSS:\s*(\d+)/;
  return existsSync(status) ? Number(field.exec(readFileSync(status, 'utf8'))?.[1]) / 1024 : Number.NaN;
}
