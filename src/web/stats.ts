import type { Registry } from 'prom-client';
import type { Finding } from '../guard/findings.ts';

type Counts = Record<string, number>;

/** Counts since the start. They name rules and never hosts, so their number is bounded and they hold no outside text. */
export class Stats {
  readonly requests = { fetch: 0, forward: 0, tunnel: 0, websocket: 0 };
  connections = 0;
  private readonly refusals: Counts = {};
  private readonly findings: Counts = {};
  private readonly started = performance.now();
  private registry: Promise<Registry> | undefined;

  noteFindings(findings: readonly Finding[]): void {
    for (const { rule } of findings) this.findings[rule] = (this.findings[rule] ?? 0) + 1;
  }

  noteRefusal(rule: string): void {
    this.refusals[rule] = (this.refusals[rule] ?? 0) + 1;
  }

  get uptimeSeconds(): number {
    return Math.round((performance.now() - this.started) / 1000);
  }

  toJSON(): object {
    const withTotal = (counts: Counts, name: string) => ({
      total: Object.values(counts).reduce((sum, count) => sum + count, 0),
      [name]: counts,
    });
    return {
      uptime_seconds: this.uptimeSeconds,
      connections: this.connections,
      requests: withTotal(this.requests, 'by_kind'),
      refusals: withTotal(this.refusals, 'by_rule'),
      findings: withTotal(this.findings, 'by_rule'),
    };
  }

  /** The counts are read when scraped, so a request pays nothing for Prometheus. */
  prometheus(): Promise<Registry> {
    this.registry ??= import('prom-client').then(({ default: { Counter, Gauge, Registry } }) => {
      const registry = new Registry();
      const counter = (name: string, help: string, label: string, counts: Counts) =>
        new Counter({
          name: `sluice_${name}_total`,
          help,
          labelNames: [label],
          registers: [registry],
          collect() {
            this.reset();
            for (const [value, count] of Object.entries(counts)) this.inc({ [label]: value }, count);
          },
        });
      const gauge = (name: string, help: string, read: () => number) =>
        new Gauge({
          name,
          help,
          registers: [registry],
          collect() {
            this.set(read());
          },
        });
      counter('requests', 'Requests and tunnels asked for', 'kind', this.requests);
      counter('refusals', 'Requests refused and responses withheld', 'rule', this.refusals);
      counter('findings', 'Findings, whatever was done about them', 'rule', this.findings);
      gauge('sluice_connections', 'Open client connections', () => this.connections);
      gauge('sluice_uptime_seconds', 'Time since the start', () => this.uptimeSeconds);
      gauge('process_resident_memory_bytes', 'Resident memory', () => process.memoryUsage.rss());
      return registry;
    });
    return this.registry;
  }
}
