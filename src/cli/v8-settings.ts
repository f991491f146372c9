import { setFlagsFromString } from 'node:v8';

const LINES_OF_A_START = 16;

// Node 20 would leave most of a message's path unoptimised for thousands of calls. Once asked sooner, its compiler
// is what a session waits for, so it is given less to do in each function. Later versions have a quicker compiler.
const WHEN_UNDER_WAY = [
  '--interrupt-budget=5000',
  '--max-inlined-bytecode-size-cumulative=300',
  '--no-turbo-inline-array-builtins',
  '--no-turbo-loop-peeling',
  '--heap-growing-percent=30',
];

let linesSeen = 0;

/** A proxy's garbage dies young. Left to grow, V8's nursery would add 30 MB to every wrapped server. */
export const keepHeapSmall = () => setFlagsFromString('--semi-space-growth-factor=1');

/** To be called for each line. Optimising sooner from the first on would slow the start, whose code runs once. */
export function optimiseOnceUnderWay(): void {
  if (++linesSeen !== LINES_OF_A_START || !process.versions.node.startsWith('20.')) return;
  for (const flag of WHEN_UNDER_WAY) setFlagsFromString(flag);
}
