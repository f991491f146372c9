import { describe, it } from 'vitest';
import { nativeEngine, portableEngine } from '../../src/regex/engine.ts';

export const portable = portableEngine();
export const native = nativeEngine();

/** A suite that needs the native library: skipped where that is missing, unless SLUICE_TEST_NATIVE=1 demands it. */
export function describeNative(name, suite) {
  if (native) return describe(name, () => suite(native));
  return describe(name, () => {
    it.runIf(process.env.SLUICE_TEST_NATIVE === '1')('needs the native re2 package', () => {
      throw new Error('SLUICE_TEST_NATIVE=1, but re2 did not load');
    });
  });
}

export function describeEngines(name, suite) {
  describe(`${name} on re2js`, () => suite(portable));
  describeNative(`${name} on native re2`, suite);
}
