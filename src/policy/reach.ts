import { AGENTS, type Case, namesOf, namesOfCategory } from './conditions.ts';
import type { TextGlobs } from './globs/text-globs.ts';
import type { Category } from './intent.ts';
import type { Part } from './parts.ts';
import type { Scope } from './rules.ts';

/** Which policies' `match` a call falls under. */
export class Reach {
  readonly scopes: ReadonlySet<Scope>;
  private readonly byName: ReadonlySet<Scope>;
  private readonly byCategory = new Map<Category, ReadonlySet<Scope>>();

  constructor(
    private readonly tools: TextGlobs<Scope>,
    private readonly call: Case,
  ) {
    const { server, tool, intent } = call;
    const isMcp = server !== AGENTS.hook;
    this.byName = tools.match(...namesOf(server, tool), ...(isMcp ? ['mcp'] : []));
    this.scopes = tools.isEmpty
      ? this.byName
      : new Set([...this.byName, ...[...intent.categories].flatMap((category) => [...this.under(category)])]);
  }

  /** Enough to restrict: any of the call's categories, or what this part does to its file or URL. */
  touches(scope: Scope, { path, url }: Part): boolean {
    if (scope.server?.(this.call.server) === false || scope.agent?.(this.call.agent) === false) return false;
    if (!scope.tools || this.scopes.has(scope)) return true;
    if (url && scope.follows.urls && this.under('fetch').has(scope)) return true;
    if (!path || !scope.follows.paths || path.access === 'use' || path.access === 'list') return false;
    return this.under(path.access).has(scope) || (path.access === 'delete' && this.under('write').has(scope));
  }

  /** Enough to allow: the tool's name, or all of its categories. */
  covers(scope: Scope): boolean {
    const categories = [...this.call.intent.categories];
    if (!scope.tools || this.byName.has(scope)) return true;
    return categories.length > 0 && categories.every((category) => this.under(category).has(scope));
  }

  private under(category: Category): ReadonlySet<Scope> {
    const scopes = this.byCategory.get(category) ?? this.tools.match(...namesOfCategory(category));
    this.byCategory.set(category, scopes);
    return scopes;
  }
}
