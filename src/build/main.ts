import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import { tagRule } from '../guard/tags.ts';
import { bundle } from './bundle.ts';
import { compilePresets, compileProfiles, compileRule, compileSequences, withStoredLiterals } from './compile.ts';
import { frequencyIn } from './frequency.ts';
import { readRuleFiles } from './rule-files.ts';

// Rules and presets are compiled here, so that starting a proxy parses no YAML of Sluice's own.
const frequency = frequencyIn('node_modules');
const compiled = readRuleFiles('patterns').map((rule) => compileRule(rule, frequency));
const { rules, literals } = withStoredLiterals([...compiled, tagRule()]);
const presets = compilePresets('presets');

rmSync('dist', { recursive: true, force: true });
await bundle();
writeFileSync('dist/profiles.json', JSON.stringify(compileProfiles('presets/profiles')));
writeFileSync('dist/flows.json', JSON.stringify(compileSequences('patterns/flows.yaml')));
writeFileSync('dist/rules.json', JSON.stringify(rules));
writeFileSync('dist/literals.bin', literals);
writeFileSync('dist/presets.json', JSON.stringify(presets));
writeFileSync(
  'dist/word-classes.json',
  JSON.stringify(parse(readFileSync('patterns/model/word-classes.yaml', 'utf8'))),
);
writeFileSync('dist/providers.json', JSON.stringify(parse(readFileSync('patterns/providers.yaml', 'utf8'))));
copyFileSync('patterns/model/weights.bin', 'dist/weights.bin');
