// Runs a TypeScript program, which Node 20 cannot do by itself: node src/build/run.js PROGRAM [ARGUMENT...]
import { isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';

const [input] = process.argv.splice(2, 1);
const file = resolve('.cache', `${input.replace(/\W/g, '-')}.js`);
const isPackage = (id) => !id.startsWith('.') && !isAbsolute(id);
await build({ input, platform: 'node', external: isPackage, output: { file, codeSplitting: false } });
await import(pathToFileURL(file).href);
