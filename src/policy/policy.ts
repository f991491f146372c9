import type { Config } from '../config/schema.ts';
import type { Case } from './conditions.ts';
import { TextGlobs } from './globs/text-globs.ts';
import type { PathUse } from './intent.ts';
import { type Fits, type List, Lists } from './lists.ts';
import { type Part, partsOf } from './parts.ts';
import { defaultActionOf } from './profiles.ts';
import { Reach } from './reach.ts';
import { compileRules, DEFAULT_RULE, type Decision, type Rule, type Scope } from './rules.ts';

export interface Objection {
  readonly rule: string;
  readonly decision: Exclude<Decision, 'allow'>;
  readonly message: string;
  /** The path, URL or command that it is about. */
  readonly evidence: string;
}

const SEVERITY = { allow: 0, watch: 1, ask: 2, deny: 3 };
const NOT_ALLOWED = 'No policy allows this, and the default is to deny';

/** A config's policies, with those of its profile. */
export class Policy {
  readonly judgesReplies: boolean;
  private readonly lists = new Lists<Rule>();
  private readonly tools = new TextGlobs<Scope>();
  /** The rules that no glob leads to, by their scope if that names tools. */
  private readonly unlisted = new Map<Scope | undefined, Rule[]>();
  private readonly accesses = new Set<string>();
  private readonly deniesByDefault: boolean;

  constructor(config: Config) {
    const rules = compileRules(config, this.lists);
    this.judgesReplies = rules.some(({ isForReplies }) => isForReplies);
    this.deniesByDefault = defaultActionOf(config) === 'deny';
    for (const scope of new Set(rules.map(({ scope }) => scope))) if (scope.tools) this.tools.add(scope.tools, scope);
    for (const rule of rules) {
      const { when } = rule.source;
      if (when?.path_matches ?? when?.path_not_matches)
        for (const access of when.path_access ?? ['any']) this.accesses.add(access);
      if (rule.wanted.length > 0) continue;
      const { paths, urls } = rule.scope.follows;
      const key = rule.scope.tools && !paths && !urls ? rule.scope : undefined;
      if (!this.unlisted.get(key)?.push(rule)) this.unlisted.set(key, [rule]);
    }
  }

  /** Every objection, the gravest first, so that lifting one leaves the others in force. */
  judge(call: Case): Objection[] {
    const objections: Objection[] = [];
    const said = new Map<string, Set<string>>();
    const object = (objection: Objection) => {
      const evidence = said.get(objection.rule) ?? new Set();
      if (!evidence.has(objection.evidence)) objections.push(objection);
      said.set(objection.rule, evidence.add(objection.evidence));
    };
    const reach = new Reach(this.tools, call);
    const hasRules = ({ access }: PathUse) => this.accesses.has('any') || this.accesses.has(access);
    const fitsOf = this.lists.matcher(hasRules);
    let always = this.unlisted.get(undefined) ?? [];
    for (const scope of reach.scopes) always = always.concat(this.unlisted.get(scope) ?? []);
    const unmatched: Part[] = [];

    for (const part of partsOf(call.intent, hasRules)) {
      const fits = fitsOf(part);
      const candidates = new Set(always);
      for (const lists of fits.may) for (const { owner } of lists) candidates.add(owner);
      const matching = [...candidates].filter(
        (rule) =>
          rule.isForReplies === (call.reply !== undefined) &&
          reach.touches(rule.scope, part) &&
          holds(rule, part, fits, call),
      );
      if (matching.length === 0 && !this.deniesByDefault) continue;
      const firsts = new Map<Scope, Decision>();
      let isAllowed = part.command?.isCarried ?? false;
      for (const rule of matching.sort((a, b) => a.order - b.order)) {
        const { scope, decision, id, message } = rule;
        const first = firsts.get(scope);
        if (!first)
          isAllowed ||=
            decision !== 'deny' && !scope.isBuiltIn && reach.covers(scope) && holds(rule, part, surely(fits), call);
        // The first match decides. Later ones that are no graver stand behind it, in case it is lifted.
        if (!first || decision === 'allow') firsts.set(scope, decision);
        if (decision === 'allow' || SEVERITY[decision] > SEVERITY[first ?? decision]) continue;
        object({ rule: id, decision, message, evidence: evidenceOf(part, call, rule) });
      }
      if (!isAllowed && this.deniesByDefault && !call.reply) unmatched.push(part);
    }
    for (const part of unmatched)
      object({ rule: DEFAULT_RULE, decision: 'deny', message: NOT_ALLOWED, evidence: evidenceOf(part, call) });
    return objections.sort((a, b) => SEVERITY[b.decision] - SEVERITY[a.decision]);
  }
}

const surely = (fits: Fits<Rule>): Fits<Rule> => ({ may: fits.surely, surely: fits.surely });

function holds(rule: Rule, part: Part, fits: Fits<Rule>, call: Case): boolean {
  const [forWanted, forUnwanted] = rule.decision === 'allow' ? [fits.surely, fits.may] : [fits.may, fits.surely];
  const isIn = (sets: Fits<Rule>['may'], list: List<Rule>) => sets.some((set) => set.has(list));
  // "Any path but these" says nothing of a call that has no path.
  const applies = ({ kind }: List<Rule>) =>
    rule.wanted.length > 0 || part[kind === 'domain' ? 'url' : kind] !== undefined;
  return (
    rule.wanted.every((list) => isIn(forWanted, list)) &&
    rule.unwanted.every((list) => applies(list) && !isIn(forUnwanted, list)) &&
    rule.conditions.every((condition) => condition(part, call))
  );
}

function evidenceOf({ command, path, url }: Part, { tool = '', intent }: Case, rule?: Rule): string {
  const kinds = rule ? [...rule.wanted, ...rule.unwanted].map(({ kind }) => kind) : [];
  // Leave to read a file is no leave to send it somewhere.
  if (path && kinds.includes('path'))
    return command && path.access === 'read' && intent.urls.length > 0 ? command.line : path.path;
  if (url && (kinds.includes('url') || kinds.includes('domain'))) return url.url;
  if (command) return rule?.spansCommands ? command.line : command.text || command.line;
  return [tool, path?.path, url?.url].filter(Boolean).join(' ');
}
