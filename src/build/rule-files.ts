import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { HEADS } from '../scan/rules.ts';
import { SAMPLE_TESTS, type SampleTest, VERIFIERS, type Verifier } from '../scan/verifiers.ts';

const ruleSchema = z.strictObject({
  id: z.string().regex(/^(?:secret|injection|poisoning)\.[a-z\d-]+$/),
  title: z.string(),
  reference: z.url(),
  dated: z
    .string()
    .regex(/^\d{4}-\d\d$/)
    .optional(),
  confidence: z.enum(['certain', 'suspicious']).default('certain'),
  regex: z.union([z.string().transform((one) => [one]), z.array(z.string()).min(1)]),
  unless: z.string().optional(),
  sample: z.string().optional(),
  sampleTest: z.enum(Object.keys(SAMPLE_TESTS) as SampleTest[]).optional(),
  fallback: z.boolean().optional(),
  verbatim: z.boolean().optional(),
  heads: z.enum(HEADS).optional(),
  keyLines: z.boolean().optional(),
  passesIn: z.array(z.enum(['use', 'loopback', 'web-loopback', 'replies'])).optional(),
  marker: z.boolean().optional(),
  only: z.enum(['calls', 'replies']).optional(),
  pack: z.literal('financial').optional(),
  verify: z.enum(Object.keys(VERIFIERS) as Verifier[]).optional(),
  match: z.array(z.string()).min(1),
  ignore: z.array(z.string()).min(1),
});

export type RuleSource = z.output<typeof ruleSchema>;

const RULE_FOLDERS = ['secrets', 'injection', 'poisoning'];

/** Every rule under a patterns folder, with its terms written out. */
export function readRuleFiles(patterns: string): RuleSource[] {
  const read = (...path: string[]): unknown => parse(readFileSync(join(patterns, ...path), 'utf8'));
  const terms = z.record(z.string(), z.string()).parse(read('terms.yaml'));
  const rules = RULE_FOLDERS.flatMap((folder) =>
    readdirSync(join(patterns, folder))
      .sort()
      .flatMap((file) => {
        const result = z.array(ruleSchema).safeParse(read(folder, file));
        if (!result.success) throw new Error(`patterns/${folder}/${file}\n${z.prettifyError(result.error)}`);
        return result.data;
      }),
  );
  const repeated = rules.find(({ id }, index) => rules.findIndex((other) => other.id === id) !== index);
  if (repeated) throw new Error(`Two rules are called ${repeated.id}`);

  return rules.map((rule) => {
    const expand = (regex: string) =>
      expandTerms(rule.id.startsWith('secret.') ? regex : asPhrase(regex, terms), terms);
    const [unless, sample] = [rule.unless, rule.sample].map((regex) => regex && expandTerms(regex, terms));
    return { ...rule, regex: rule.regex.map(expand), unless, sample };
  });
}

// A long pattern may be broken over lines.
function expandTerms(regex: string, terms: Record<string, string>): string {
  return regex.replace(/\n\s*/g, '').replace(/\{\{([a-z-]+)\}\}/g, (_, name: string) => {
    if (!(name in terms)) throw new Error(`patterns/terms.yaml has no term "${name}"`);
    return `(?:${expandTerms(terms[name], terms)})`;
  });
}

/** A phrase ignores letter case, and a space outside brackets is any gap between words. */
function asPhrase(regex: string, terms: Record<string, string>): string {
  const oneLine = expandTerms(regex, terms);
  return `(?i)${oneLine.replace(/\\.|\[(?:\\.|[^\]])+\]| /g, (token) => (token === ' ' ? '{{gap}}' : token))}`;
}
