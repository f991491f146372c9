import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'rolldown';
import { isolatedDeclarationSync } from 'rolldown/experimental';
import manifest from '../../package.json' with { type: 'json' };

// What users install is native, or is rarely needed and large. Everything else is bundled, libsql's
// JavaScript too, since Node takes a tenth of a hook's time to find its files. So package.json names its binaries.
const INSTALLED = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
// The guard cannot wait for an import, so it requires these when it first needs them. Each gets a file of its own.
const ON_DEMAND = ['re2js', 'unbash', 'picomatch'];
const isInstalled = (id: string) =>
  id.startsWith('#built/') || INSTALLED.some((name) => `${id}/`.startsWith(`${name}/`));

// Between files, V8 can inline no call and fold no constant, so all that a message passes through goes in one.
const HOT_PATH = { name: 'core', test: /src.(?:guard.|mcp.(?:session|stdio-proxy|local-server)|store.store)/ };

// What a command needs before the guard, if it needs the guard at all. The group above would take it in too.
const START = {
  name: 'start',
  test: /src.(?:config.(?:errors|load)|guard.visible|mcp.server-process)\./,
  priority: 1,
};

// One character beyond ASCII would make a whole file slower to read, and twice as large in memory.
const ASCII_ONLY = { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } };

// Each spares a start a millisecond or two: `child_process` is loaded only if it is needed, and a plain path needs
// none of Node's code for resolving `#` imports.
const QUICK_START: Plugin = {
  name: 'quick-start',
  transform: {
    filter: { id: /detect-libc\.js$/ },
    handler: (code) =>
      code.replace(/const childProcess = .*/, '').replaceAll('childProcess.', "require('child_process')."),
  },
  renderChunk: (code) => code.replaceAll('"#built/', '"./'),
};

/**
 * Writes the program and the library. Rolldown keeps a module's `const` a `const`. V8 then builds the lookup tables
 * into the scanning loops, which makes them about twice as fast as with the `var` that esbuild writes.
 */
export async function bundle(): Promise<void> {
  const packages = new Set<string>();
  const paths: Record<string, string> = {};
  const write = async (input: string, output: BuildOptions['output'], define: Record<string, string> = {}) => {
    const { output: chunks } = await build({
      input,
      platform: 'node',
      checks: { ineffectiveDynamicImport: false },
      external: (id) => id in paths || isInstalled(id),
      transform: { define },
      plugins: [QUICK_START],
      output: { ...output, paths, minify: ASCII_ONLY },
    });
    for (const id of chunks.flatMap((chunk) => (chunk.type === 'chunk' ? chunk.moduleIds : []))) {
      const [folder] = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? [];
      if (folder) packages.add(folder);
    }
    return chunks[0].fileName;
  };

  // The launcher keeps each file's compiled form by its name, so names go by content.
  const chunks = {
    dir: 'dist',
    format: 'cjs',
    entryFileNames: '[name]-[hash].js',
    dynamicImportInCjs: false,
    comments: false,
  } as const;
  for (const name of ON_DEMAND) paths[name] = `./${await write(fileURLToPath(import.meta.resolve(name)), chunks)}`;
  const entries = {
    MAIN: JSON.stringify(await write('src/cli/main.ts', { ...chunks, codeSplitting: { groups: [START, HOT_PATH] } })),
    HOOK: JSON.stringify(await write('src/cli/hook-main.ts', chunks)),
  };
  await write('src/cli/launch.ts', { file: 'dist/sluice.js', format: 'cjs', banner: '#!/usr/bin/env node' }, entries);
  chmodSync('dist/sluice.js', 0o755);
  writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs' }));

  await write('src/library.ts', { dir: 'dist', entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' });
  writeFileSync(
    'dist/library.d.mts',
    isolatedDeclarationSync('library.ts', readFileSync('src/library.ts', 'utf8')).code,
  );
  writeFileSync('dist/LICENSES.txt', [...packages].sort().map(licenceOf).join('\n\n'));
}

function licenceOf(folder: string): string {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}
