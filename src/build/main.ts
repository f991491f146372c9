import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import { tagRule } from '../guard/tags.ts';
import { bundle } from './bundle.ts';
import { compilePresets, compileProfiles, compileRule, compileSequences, withStoredPlans } from './compile.ts';
import { frequencyIn } from './frequency.ts';
import { readRuleFiles } from './rule-files.ts';

// Rules and presets are compiled here, so that starting a proxy parses no YAML of Sluice's own.
const frequency = frequencyIn('node_modules');
const compiled = readRuleFiles('patterns').map((rule) => compileRule(rule, frequency));
const { rules, plans, literals } = withStoredPlans([...compiled, tagRule()]);
const presets = compilePresets('presets');

rmSync('dist', { recursive: true, force: true });
await bundle();
const data = {
  profiles: compileProfiles('presets/profiles'),
  flows: compileSequences('patterns/flows.yaml'),
  rules,
  plans,
  presets,
  'word-classes': parse(readFileSync('patterns/model/word-classes.yaml', 'utf8')),
  providers: parse(readFileSync('patterns/providers.yaml', 'utf8')),
};
// As in the bundle, ASCII is quicker to read.
const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
for (const [name, value] of Object.entries(data))
  writeFileSync(`dist/${name}.json`, JSON.stringify(value).replace(/[^ -~]/g, escaped));
writeFileSync('dist/literals.bin', literals);
copyFileSync('patterns/model/weights.bin', 'dist/weights.bin');

const digest = createHash('sha256');
for (const file of readdirSync('dist').sort()) digest.update(readFileSync(`dist/${file}`));
writeFileSync('dist/digest.json', JSON.stringify(digest.digest('hex')));
