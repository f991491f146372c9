import { accessSync, constants, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { keepInCache } from '../config/cache-file.ts';

// The `sluice` program. It runs the bundle from V8's compiled form, which it keeps beside the bundle as Python does:
// a hook starts for every tool call, and compiling would be most of its time. Node 22's own cache can replace this.

// The build fills these in.
declare const MAIN: string;
declare const HOOK: string;

const [area, verb, ...rest] = process.argv.slice(2);
const CACHE = join(__dirname, 'cache');
// V8 takes only a form that was made under the same flags, and the MCP proxy sets some as it goes.
const v8 = (): typeof import('node:v8') => require('node:v8');
const formName = () => `${process.version}${area === 'mcp' ? `-${v8().cachedDataVersionTag()}` : ''}`;
const loaded = new Map<string, { exports: unknown }>();

const load: NodeJS.Require = Object.assign(
  (id: string) => (id.startsWith('./') && id.endsWith('.js') ? run(id.slice(2)) : require(id)),
  require,
);

function run(name: string): unknown {
  let module = loaded.get(name);
  if (!module) {
    module = { exports: {} };
    loaded.set(name, module);
    const file = join(__dirname, name);
    compile(file, join(CACHE, `${name}-${formName()}`)).runInThisContext()(
      module.exports,
      load,
      module,
      file,
      __dirname,
    );
  }
  return module.exports;
}

function compile(filename: string, cacheFile: string): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  try {
    const script = new Script(source, { filename, cachedData: readFileSync(cacheFile) });
    if (!script.cachedDataRejected) return script;
  } catch {
    // There is none yet.
  }
  try {
    return compileAndKeep(source, filename, cacheFile);
  } catch {
    // The package is not the user's to write to.
    return new Script(source, { filename });
  }
}

function compileAndKeep(source: string, filename: string, cacheFile: string): Script {
  mkdirSync(CACHE, { recursive: true });
  accessSync(CACHE, constants.W_OK);
  const { setFlagsFromString } = v8();
  // Otherwise only the outermost function would be compiled, and kept.
  setFlagsFromString('--no-lazy');
  // The offset keeps V8 from handing back what it compiled lazily in place of a rejected form.
  const script = new Script(source, { filename, columnOffset: 1 });
  setFlagsFromString('--lazy');
  keepInCache(cacheFile, script.createCachedData());
  return script;
}

const asksForHelp = rest.includes('--help') || rest.includes('-h');
run(area === 'claude' && verb === 'hook' && !asksForHelp ? HOOK : MAIN);
