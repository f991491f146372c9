// Answers each line with the next prepared one and parses nothing, so that a round trip is nearly all relay.
import { readFileSync } from 'node:fs';

const replies = readFileSync(process.argv[2], 'utf8')
  .split(/(?<=\n)/)
  .map((line) => Buffer.from(line));
let answered = 0;

process.stdin.on('data', (chunk) => {
  if (chunk.at(-1) === 10) process.stdout.write(replies[answered++ % replies.length]);
});
