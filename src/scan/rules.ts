import type { Pattern } from '../regex/pattern-set.ts';
import { planOf } from '../regex/plan.ts';
import type { SampleTest, Verifier } from './verifiers.ts';

/** `poisoning` rules are for tool definitions alone. The `tag` rule finds Sluice's own masks. */
export type RuleKind = 'secret' | 'injection' | 'poisoning' | 'tag';
export type Confidence = 'certain' | 'suspicious';

export const HEADS = ['key', 'value', 'setting', 'column', 'tuple', 'manifest'] as const;

export interface Rule {
  readonly id: string;
  readonly title: string;
  readonly kind: RuleKind;
  readonly confidence: Confidence;
  readonly patterns: readonly Pattern[];
  /** A match that this pattern finds something in is no finding. */
  readonly unless?: string;
  /** A match that this pattern finds something in is the vendor's example key. */
  readonly sample?: string;
  readonly sampleTest?: SampleTest;
  /** Gives way to any other rule that finds the same secret. */
  readonly fallback?: boolean;
  /** Means exactly what it matches: placeholders and quotations are findings too. */
  readonly verbatim?: boolean;
  /** Suspicious by itself, and certain where a request follows. */
  readonly marker?: boolean;
  /** Its match only stands beside the secret. docs/rules.md has each kind. */
  readonly heads?: (typeof HEADS)[number];
  /** Its secret runs over lines of base64. */
  readonly keyLines?: boolean;
  /** Where its secret is ordinary work: signing in, going only to this machine, or being handed to the agent. */
  readonly passesIn?: readonly ('use' | 'loopback' | 'web-loopback' | 'replies')[];
  readonly verify?: Verifier;
  /** Applies only where the config names this pack. */
  readonly pack?: 'financial';
  /** Applies in this direction alone. */
  readonly only?: 'calls' | 'replies';
  /** The model's, which gives way to a pattern that explains the same passage. */
  readonly guess?: boolean;
}

export const isSecret = (rule: Rule) => rule.kind === 'secret';

/** These know a secret by the name before it, and cannot say whose it is. */
export const isKnownByName = (id: string) =>
  /^secret\.(?:authorization-|named-|env-secret$|setting$|password-in-text$|login-in-code$)/.test(id);

/** Known only by its surroundings and by looking generated. */
export const isLoose = ({ heads, verify }: Rule) => (heads !== undefined && heads !== 'key') || verify === 'random';

/** The rules of patterns/, which the build has checked and planned. */
export function builtInRules(): Rule[] {
  return require('#built/rules.json');
}

export function customRule(kind: RuleKind, { name, regex }: { name: string; regex: string }): Rule {
  return verbatimRule(`custom.${name}`, 'pattern from the config', kind, regex);
}

export function verbatimRule(id: string, title: string, kind: RuleKind, source: string): Rule {
  return {
    id,
    title,
    kind,
    confidence: 'certain',
    verbatim: true,
    patterns: [{ source, group: 0, plan: planOf(source) }],
  };
}
