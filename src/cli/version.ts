import manifest from '../../package.json' with { type: 'json' };
import { defaultEngine } from '../regex/engine.ts';
import { print } from './terminal.ts';

export function version(): void {
  print(`sluice ${manifest.version} (Node ${process.versions.node}, regex engine ${defaultEngine().name})`);
}
