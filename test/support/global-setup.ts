import { nativeEngine } from '../../src/regex/engine.ts';

export function setup() {
  if (process.env.SLUICE_TEST_NATIVE === '1' && !nativeEngine()) {
    throw new Error('SLUICE_TEST_NATIVE=1, but the native re2 engine does not load');
  }
}
