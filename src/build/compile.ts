import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { overlay, PRESET_NAMES, type Preset, type PresetName } from '../config/presets.ts';
import { type Config, fileSchema } from '../config/schema.ts';
import { HISTORIES, type Sequence, USES } from '../flows/sequences.ts';
import { expandBraces } from '../policy/globs/braces.ts';
import type { Profile } from '../policy/profiles.ts';
import { portableEngine } from '../regex/engine.ts';
import { packTables, tablesOf } from '../regex/literal-index.ts';
import type { Frequency } from '../regex/literals.ts';
import { type Plan, planOf } from '../regex/plan.ts';
import { screensOf } from '../regex/screens.ts';
import type { Rule, RuleKind } from '../scan/rules.ts';
import type { RuleSource } from './rule-files.ts';

export function compileRule(source: RuleSource, frequency: Frequency): Rule {
  const { regex: sources, reference: _reference, dated: _dated, match: _match, ignore: _ignore, ...rule } = source;
  const { id } = rule;
  const kind = id.split('.')[0] as RuleKind;
  const patterns = sources.map((regex) => {
    try {
      portableEngine().compile(regex);
    } catch (cause) {
      throw new Error(`${id} has an invalid pattern`, { cause });
    }
    const plan = planOf(regex, frequency);
    if (!plan && !rule.pack)
      throw new Error(`${id} needs a literal of three characters in every alternative: ${regex}`);
    // A secret's first group is the secret itself, without the name or boundary beside it.
    return { source: regex, group: kind === 'secret' ? 1 : 0, plan: plan && { ...plan, screens: screensOf(regex) } };
  });
  return { ...rule, kind, patterns };
}

/** Moves the rules' plans to a list, and their triggers into one set of tables. A pack's stay, or they would slow all users. */
export function withStoredPlans(compiled: readonly Rule[]): { rules: Rule[]; plans: Plan[]; literals: Int32Array } {
  const plans: Plan[] = [];
  const rules = compiled.map((rule) => ({
    ...rule,
    patterns: rule.patterns.map((pattern) =>
      pattern.plan && !rule.pack ? { ...pattern, plan: undefined, stored: plans.push(pattern.plan) - 1 } : pattern,
    ),
  }));
  const literals = packTables(tablesOf(plans.map(({ triggers }, stored) => [stored, triggers])));
  return { rules, plans: plans.map((plan) => ({ ...plan, triggers: [] })), literals };
}

/** Without their examples, which are the tests. */
export function compileSequences(file: string): Sequence[] {
  const sequence = z.object({
    id: z.string().regex(/^flow\.[a-z-]+$/),
    title: z.string(),
    first: z.enum(HISTORIES),
    use: z.enum(USES),
  });
  return z.array(sequence).parse(parse(readFileSync(file, 'utf8')));
}

export function compileProfiles(folder: string): Record<string, Profile> {
  const compile = (name: string): Profile => {
    const { base, ...settings } = parse(readFileSync(join(folder, `${name}.yaml`), 'utf8'));
    const { default_action = 'allow', policies = [] } = fileSchema.parse(settings);
    for (const { when = {} } of policies.flatMap(({ rules }) => rules)) {
      for (const [key, globs] of Object.entries(when))
        if (key.endsWith('_matches') && Array.isArray(globs))
          Object.assign(when, { [key]: globs.flatMap(expandBraces) });
    }
    return { default_action, policies: [...(base ? compile(base).policies : []), ...policies] };
  };
  return Object.fromEntries(
    readdirSync(folder)
      .map((file) => basename(file, '.yaml'))
      .map((name) => [name, compile(name)]),
  );
}

export function compilePresets(folder: string): Record<string, Preset> {
  const compile = (name: PresetName): Preset => {
    const { summary, base, ...settings } = parse(readFileSync(join(folder, `${name}.yaml`), 'utf8'));
    const changes = fileSchema.parse({ ...settings, preset: name });
    return { summary, config: base ? overlay(compile(base).config, changes) : (changes as Config) };
  };
  return Object.fromEntries(PRESET_NAMES.map((name) => [name, compile(name)]));
}
