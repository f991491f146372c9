import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compilePresets, compileRule } from './compile.ts';
import { frequencyIn } from './frequency.ts';
import { readRuleFiles } from './rule-files.ts';

// Rules and presets are compiled here, so that starting a proxy parses no YAML of Sluice's own.
const frequency = frequencyIn('node_modules');
const rules = readRuleFiles('patterns').map((rule) => compileRule(rule, frequency));
const presets = compilePresets('presets');

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { sluice: 'src/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: "#!/usr/bin/env node\nimport { createRequire as requireFrom } from 'node:module';\nconst require = requireFrom(import.meta.url);",
  },
});
writeFileSync('dist/rules.json', JSON.stringify(rules));
writeFileSync('dist/presets.json', JSON.stringify(presets));
chmodSync('dist/sluice.js', 0o755);
