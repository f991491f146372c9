import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { parse } from 'yaml';
import { compilePresets, compileProfiles, compileRule, compileSequences } from './compile.ts';
import { frequencyIn } from './frequency.ts';
import { readRuleFiles } from './rule-files.ts';

// Rules and presets are compiled here, so that starting a proxy parses no YAML of Sluice's own.
const frequency = frequencyIn('node_modules');
const rules = readRuleFiles('patterns').map((rule) => compileRule(rule, frequency));
const presets = compilePresets('presets');

rmSync('dist', { recursive: true, force: true });
// Rolldown keeps a module's `const` a `const`. V8 then builds the lookup tables into the scanning loops, which makes
// them about twice as fast as with the `var` that esbuild writes.
await build({
  input: { sluice: 'src/cli/main.ts' },
  platform: 'node',
  output: { dir: 'dist', banner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : '') },
});
// The guard is synchronous, so it cannot wait for an import. One small file also loads faster than the package's twenty.
await build({
  input: fileURLToPath(import.meta.resolve('unbash')),
  output: { file: 'dist/shell-parser.cjs', format: 'cjs', minify: true },
});
writeFileSync('dist/profiles.json', JSON.stringify(compileProfiles('presets/profiles')));
writeFileSync('dist/flows.json', JSON.stringify(compileSequences('patterns/flows.yaml')));
writeFileSync('dist/rules.json', JSON.stringify(rules));
writeFileSync('dist/presets.json', JSON.stringify(presets));
writeFileSync(
  'dist/word-classes.json',
  JSON.stringify(parse(readFileSync('patterns/model/word-classes.yaml', 'utf8'))),
);
copyFileSync('patterns/model/weights.bin', 'dist/weights.bin');
chmodSync('dist/sluice.js', 0o755);
