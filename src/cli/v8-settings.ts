import { setFlagsFromString } from 'node:v8';

const LINES_OF_A_START = 16;
const LARGE_LINE_BYTES = 1 << 18;
const FEW_LARGE_LINES = 4;

// Node 20 would leave most of a message's path unoptimised for thousands of calls. Once asked sooner, its compiler
// is what a session waits for, so it is given less to do in each function. Later versions have a quicker compiler.
const WHEN_UNDER_WAY = [
  '--interrupt-budget=5000',
  '--max-inlined-bytecode-size-cumulative=300',
  '--no-turbo-inline-array-builtins',
  '--no-turbo-loop-peeling',
  '--heap-growing-percent=30',
];
// V8's own. In a small heap, every few large messages set off a full collection.
const FOR_LARGE_LINES = ['--semi-space-growth-factor=2', '--heap-growing-percent=0'];

let linesSeen = 0;
let largeLinesSeen = 0;

/** A proxy's garbage dies young. Left to grow, V8's nursery would add 30 MB to every wrapped server. */
export const keepHeapSmall = () => setFlagsFromString('--semi-space-growth-factor=1');

/** To be called for each line. Optimising sooner from the first on would slow the start, whose code runs once. */
export function adaptTo({ length }: Buffer): void {
  if (++linesSeen === LINES_OF_A_START && process.versions.node.startsWith('20.'))
    for (const flag of WHEN_UNDER_WAY) setFlagsFromString(flag);
  if (length >= LARGE_LINE_BYTES && linesSeen >= LINES_OF_A_START && ++largeLinesSeen === FEW_LARGE_LINES)
    for (const flag of FOR_LARGE_LINES) setFlagsFromString(flag);
}
