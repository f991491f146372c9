import { hash } from 'node:crypto';

export type RecordKind = 'call' | 'outcome' | 'finding' | 'pin' | 'approval' | 'lock' | 'config' | 'prune';

/** What a writer says. The columns are what totals are counted by; the rest is `detail`. */
export interface NewRecord {
  readonly kind: RecordKind;
  readonly server?: string | null;
  readonly tool?: string | null;
  readonly verdict?: string;
  readonly rule?: string;
  /** How many events it stands for. */
  readonly count?: number;
  readonly detail?: object;
}

export interface RecordRow {
  readonly id: number;
  readonly time: number;
  readonly kind: RecordKind;
  readonly server: string | null;
  readonly tool: string | null;
  readonly verdict: string | null;
  readonly rule: string | null;
  readonly count: number;
  /** JSON text. */
  readonly detail: string;
  readonly hash: string;
}

/** The earlier message that a flow began with. */
export interface Source {
  readonly server: string;
  readonly tool: string | null;
  readonly time: number;
  /** The id of that message's finding, where it had one. */
  readonly record?: number;
}

/** A finding as a record holds it. */
export interface FindingDetail {
  readonly title: string;
  readonly place: string;
  readonly confidence: string;
  /** What would have been done, where it was only logged. */
  readonly would?: string;
  readonly via?: readonly string[];
  /** What an exception can be bound to. */
  readonly fingerprint?: string;
  readonly excerpt?: { readonly before: string; readonly match: string; readonly after: string };
  readonly source?: Source;
}

/** Everything that the details of any kind of record can hold. docs/record.md says which kind has which. */
export interface Detail extends Partial<FindingDetail> {
  readonly host: string;
  readonly user: string;
  readonly version: string;
  readonly arguments?: unknown;
  readonly rules?: readonly string[];
  readonly paths?: readonly string[];
  readonly config?: string;
  readonly call?: number;
  /** How many more of its rule a finding's message had, which only its count stands for. */
  readonly unrecorded?: number;
  readonly milliseconds?: number;
  readonly question?: number;
  readonly about?: 'call' | 'reply';
  /** Set on a question about a reply that cannot be stripped. */
  readonly whole?: boolean;
  readonly findings?: readonly (FindingDetail & { readonly rule: string })[];
  readonly by?: string;
  readonly identity?: string;
  readonly tools?: readonly string[];
  readonly through?: { readonly id: number; readonly hash: string };
}

export type AuditRecord = Omit<RecordRow, 'detail'> & Detail;

export function recordOf({ detail, hash, ...columns }: RecordRow): AuditRecord {
  return { ...columns, ...JSON.parse(detail), hash };
}

/** Each hash covers the one before it, so no record can be changed or taken out without every later hash changing. */
export function chainHash(previous: string, row: Omit<RecordRow, 'hash'>): string {
  const { id, time, kind, server, tool, verdict, rule, count, detail } = row;
  return hash('sha256', previous + JSON.stringify([id, time, kind, server, tool, verdict, rule, count]) + detail);
}
