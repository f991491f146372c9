// Answers each line at once with the next prepared reply, parsing the request first if told to.
import { readFileSync } from 'node:fs';

const [file, ends] = process.argv.slice(2);
const replies = readFileSync(file, 'utf8')
  .split(/(?<=\n)/)
  .map((line) => Buffer.from(line));
let answered = 0;
let parts = [];

process.stdin.on('data', (chunk) => {
  parts.push(chunk);
  if (chunk.at(-1) !== 10) return;
  if (ends === 'parsing') JSON.parse(Buffer.concat(parts).toString());
  parts = [];
  process.stdout.write(replies[answered++ % replies.length]);
});
