// The baseline: relays lines both ways, and does nothing with them but parse.
import { spawn } from 'node:child_process';

const [command, ...args] = process.argv.slice(2);
const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });

function relay(from, to) {
  let parts = [];
  from.on('data', (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      const last = chunk.subarray(start, end + 1);
      const line = parts.length > 0 ? Buffer.concat([...parts, last]) : last;
      JSON.parse(line.toString());
      to.write(line);
      parts = [];
      start = end + 1;
    }
    if (start < chunk.length) parts.push(chunk.subarray(start));
  });
}

relay(process.stdin, server.stdin);
relay(server.stdout, process.stdout);
process.stdin.on('end', () => server.stdin.end());
