import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Frequency, frequencyByLength } from '../regex/literals.ts';
import { GAP } from '../regex/squeezed-text.ts';

const MOST_BYTES_A_FILE = 40_000;
const SAMPLED =
  /\.md$|^(?:@types\/node|@modelcontextprotocol\/(?:sdk\/dist\/esm|server-\w+\/dist)|express|pino|yaml\/dist)\/.*\.(?:d\.ts|js|json)$/;

/** Ordinary text for the planner and the model. They are named, so that a new dependency changes neither. */
export const SAMPLED_PACKAGES = `
  @clerk/localizations @modelcontextprotocol/client @modelcontextprotocol/conformance @modelcontextprotocol/sdk
  @modelcontextprotocol/server-everything @modelcontextprotocol/server-filesystem @noble/hashes @opentelemetry/api
  @types/node body-parser commander debug diff express fast-check glob hono htmlparser2 ipaddr.js jsonc-parser lightningcss
  lru-cache
  mcp-remote minimatch minipass p-queue picomatch pino playwright-core prom-client qs re2js rolldown router
  supergateway typescript undici vite vitest ws yaml yargs zod zod-to-json-schema`
  .trim()
  .split(/\s+/);

/** Paths within the package, the same on every system. */
export function filesOfPackage(packages: string, name: string): string[] {
  return readdirSync(join(packages, name), { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => !file.includes('node_modules') && statSync(join(packages, name, file)).isFile())
    .sort();
}

/**
 * How often a literal turns up in the documentation and code of those packages. The planner searches for a
 * rule's rarest literal. A poor estimate costs speed, and changes no result.
 */
export function frequencyIn(packages: string): Frequency {
  const files = SAMPLED_PACKAGES.flatMap((name) =>
    filesOfPackage(packages, name).map((file) => `${name}/${file}`),
  ).filter((file) => SAMPLED.test(file));
  const sample = files.map((file) =>
    readFileSync(join(packages, file)).toString('latin1', 0, MOST_BYTES_A_FILE).toLowerCase().split(GAP).join(''),
  );
  const scale = 10e6 / sample.reduce((bytes, text) => bytes + text.length, 0);
  const lengths = [3, 4, 6, 9];
  const counts = lengths.map(() => new Uint32Array(1 << 22));
  const slot = (text: string, at: number, length: number) => {
    let hash = 0;
    for (let i = at; i < at + length; i++) hash = Math.imul(hash + text.charCodeAt(i), 0x9e3779b1);
    return hash >>> 10;
  };
  lengths.forEach((length, table) => {
    for (const text of sample)
      for (let at = 0; at + length <= text.length; at++) counts[table][slot(text, at, length)]++;
  });

  // A literal is no commoner than its rarest part. Length decides between literals that the sample lacks.
  return (literal) => {
    const table = Math.max(
      0,
      lengths.findLastIndex((length) => length <= literal.length),
    );
    let rarest = Infinity;
    for (let at = 0; at === 0 || at + lengths[table] <= literal.length; at++) {
      rarest = Math.min(rarest, counts[table][slot(literal, at, lengths[table])]);
    }
    return rarest * scale + frequencyByLength(literal) / 8;
  };
}
