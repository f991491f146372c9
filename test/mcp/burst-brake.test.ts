import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BurstBrake } from '../../src/mcp/burst-brake.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('holds from half the limit for as long as answers keep coming', () => {
  const brake = new BurstBrake(() => {});
  expect(brake.update(50, 100, false)).toBe(false);
  for (let load = 60; load > 50; load--) {
    expect(brake.update(load, 100, false)).toBe(true);
    vi.advanceTimersByTime(1000);
  }
  expect(brake.update(50, 100, false)).toBe(false);
});

test('lets go when answers stop, and holds again when they resume', () => {
  const letGo = vi.fn();
  const brake = new BurstBrake(letGo);
  brake.update(60, 100, false);
  vi.runAllTimers();
  expect(letGo).toHaveBeenCalledOnce();
  expect(brake.update(70, 100, false)).toBe(false);
  expect(brake.update(69, 100, false)).toBe(true);
});

test('does not blame the server for a client that is slow to read', () => {
  const brake = new BurstBrake(() => {});
  brake.update(60, 100, false);
  brake.update(60, 100, true);
  vi.runAllTimers();
  expect(brake.update(60, 100, false)).toBe(true);
});
