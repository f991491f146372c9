const MILLISECONDS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const PART = /(\d+(?:\.\d+)?) ?(ms|[smhdw])/g;

/** Such as `30s` or `1h30m`. */
export const DURATION = new RegExp(`^(?:${PART.source})+$`);

export function millisecondsIn(duration: string): number {
  return [...duration.matchAll(PART)].reduce((sum, [, amount, unit]) => sum + Number(amount) * MILLISECONDS[unit], 0);
}
