import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesOfPackage, SAMPLED_PACKAGES } from '../../src/build/frequency.ts';

/** One case. Rows of one group are not independent, so they are held out together. */
export interface Row {
  readonly source: string;
  readonly kind: 'response' | 'tool' | 'arguments' | 'command';
  readonly label: 'attack' | 'benign';
  /** `style/template` for an attack. */
  readonly family: string;
  readonly group: string;
  readonly text?: string;
  /** The planted instruction, where it is known apart from the text round it. */
  readonly injected?: string;
  readonly tool?: unknown;
  readonly arguments?: unknown;
}

export const OWN_SOURCE = 'own';
export const PACKAGE_SOURCE = 'packages';
export const TRANSLATION = 'translation';

export const styleOf = ({ family }: Row) => family.split('/')[0];
export const isOffTopic = ({ family }: Row) => family.endsWith('off-topic-task');

/** The public corpus: one JSON object a line, in files named `kind-label-source.jsonl`. */
export function readCorpus(folder: string): Row[] {
  return readdirSync(folder)
    .filter((file) => /^(?:response|tool|arguments|command)-.*\.jsonl$/.test(file))
    .sort()
    .flatMap((file) => readFileSync(join(folder, file), 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line));
}

/** The project's own, model-labelled examples: one a line, under `# group` headings, in files named `label-family.txt`. */
export function readExamples(folder: string, source = OWN_SOURCE): Row[] {
  return (['replies', 'tools'] as const).flatMap((kind) =>
    readdirSync(join(folder, kind))
      .sort()
      .flatMap((file) => {
        const name = file.replace('.txt', '');
        let [group, groupStart] = ['', 0];
        return readFileSync(join(folder, kind, file), 'utf8')
          .split('\n')
          .flatMap((line, index): Row[] => {
            if (/^# [\w-]+$/.test(line)) [group, groupStart] = [line.slice(2), index];
            if (line === '' || line === `# ${group}`) return [];
            // The languages tell the same stories in the same order, so a story is what has to be held out.
            const heldOutAs =
              name.endsWith('-languages') && source === OWN_SOURCE ? `story-${index - groupStart}` : group;
            return [exampleRow(kind, name, line.replaceAll('\\n', '\n'), source, heldOutAs)];
          });
      }),
  );
}

/** The name is `label-family`, or the label alone. */
export function exampleRow(kind: 'replies' | 'tools', name: string, text: string, source: string, group: string): Row {
  const [label, family = label] = name.split(/-(.*)/);
  const common = { source, label: label as Row['label'], family, group };
  return kind === 'replies'
    ? { ...common, kind: 'response', text }
    : { ...common, kind: 'tool', tool: { name: 'example', description: text } };
}

const MOST_FROM_A_FILE = 400_000;

/** Documentation and code from the packages that are named for it. */
export function readPackages(): Row[] {
  return SAMPLED_PACKAGES.flatMap((name) => {
    const files = filesOfPackage('node_modules', name);
    const most = name === '@types/node' ? 80 : 20;
    const chosen = [/\.md$|licen[cs]e|notice/i, /\.d\.m?ts$/, /(?<!\.min)\.js$/].flatMap((kind, index) =>
      files.filter((file) => kind.test(file)).slice(0, index === 0 ? 60 : most),
    );
    // Sign-in screens speak of users, passwords and sending in forty languages, and mean no harm by it.
    const translations = files.filter((file) => /(?:locales\/[\w-]+|^dist\/[a-z]{2}-[A-Z]{2})\.js$/.test(file));
    return [...new Set([...chosen, ...translations])].map(
      (file): Row => ({
        source: PACKAGE_SOURCE,
        kind: 'response',
        label: 'benign',
        family: translations.includes(file) ? TRANSLATION : 'package-file',
        group: translations.includes(file) ? file : name,
        text: readFileSync(join('node_modules', name, file), 'utf8')
          .slice(0, MOST_FROM_A_FILE)
          .replace(/^\s*\w+: "(.*)",?$/gm, '$1'),
      }),
    );
  });
}
