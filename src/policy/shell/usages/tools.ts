import { type Table, UNKNOWN } from './usage.ts';

const SUMMARY = /^--(?:(?:num|short)?stat|name-only|name-status|quiet)\b/;
/** Any other option may bring the patch back. */
const BESIDE_A_SUMMARY =
  /^-(?:[MCwzr]|\d+|-(?:cached|staged|no-index|exit-code|diff-filter|oneline|format|pretty|(?:no-)?color|relative|all)(?:=.*)?)$/;
const SHOWS_NO_CONTENT = /^git (?:cat-file -[est]|add (?:-n|--dry-run))(?: --| [^-\s]\S*)+$/;

function summarises(line: string): boolean {
  const [, subcommand, ...args] = line.split(' -- ', 1)[0].split(' ');
  const options = args.filter((word) => word.startsWith('-'));
  // `git show REVISION:FILE` prints the file, whatever the options.
  const namesAFile = subcommand === 'show' && args.some((word) => /^(?!-|:[!(^]).*:/.test(word));
  return (
    /^(?:diff|show|log|stash)$/.test(subcommand) &&
    !namesAFile &&
    options.some((option) => SUMMARY.test(option)) &&
    options.every((option) => SUMMARY.test(option) || BESIDE_A_SUMMARY.test(option))
  );
}

/** Version control, builds, deployment and keys. */
export const TOOLS: Table = {
  openssl: (line) => ({
    operands: 'text',
    options: {
      [line.startsWith('openssl x509 ') ||
      (/^\S+ (?:req|verify|dgst)| -(?:pubout|noout|nokeys)/.test(line) && !line.includes('-text'))
        ? 'use'
        : 'read']: '-in',
      write: '-out -keyout',
      url: '-connect',
    },
  }),

  git: { operands: 'list', options: { text: '-m --message -c --grep -S -G', read: '-F --file' } },
  'git:show git:stash git:cat-file git:blame git:annotate git:archive git:format-patch git:checkout-index git:hash-object git:diff git:log git:add':
    (line) => {
      const shows =
        !/^git (?:log|stash)/.test(line) || /^git (?:log|stash show).* (?:-[pu]|-L\S*|--patch)(?= |$)/.test(line);
      return {
        operands: shows && !summarises(line) && !SHOWS_NO_CONTENT.test(line) ? 'read' : 'list',
        options: { text: '--grep -S -G', write: '-o --output' },
      };
    },
  'git:commit': { operands: 'read', options: { text: '-m --message -C -c --author --trailer', read: '-F --file' } },
  'git:restore': { operands: 'write', options: { text: '-s --source' } },
  'docker podman docker-compose kubectl oc helm terraform tofu mvn mvnw gradle gradlew': {
    ...UNKNOWN,
    operands: 'use',
  },
  'kubectl:create': (line) => ({ ...UNKNOWN, operands: / (?:configmap|cm) /.test(line) ? 'read' : 'use' }),
  'make gmake just': { ...UNKNOWN, operands: 'use', options: { read: '-f --file' } },
  'codesign signtool security watchexec pytest bandit flake8 pylint mypy ruff black': {
    ...UNKNOWN,
    operands: 'use',
  },
  'jest vitest mocha playwright': { ...UNKNOWN, options: { text: '-t -g --grep' } },
  'az:aks': (line) => ({ ...UNKNOWN, operands: line.startsWith('az aks get-credentials ') ? 'use' : 'read' }),
  gh: { ...UNKNOWN, options: { text: '-b -t -q -m -n -S' } },
  'aws:s3 gsutil': { ...UNKNOWN, last: 'write', isRemote: true },
  'gh:search': { operands: 'text' },
  'ansible-vault:encrypt op:inject step:certificate dotnet:dev-certs gcloud:iam az:login talosctl:kubeconfig': {
    ...UNKNOWN,
    operands: 'use',
  },
  'sluice:check vercel:env': { operands: 'use' },
  'sluice:generate sluice:report': { operands: 'text', options: { write: '-o --output' } },
  sops: (line) => ({ ...UNKNOWN, operands: / (?:-[ie]|--in-place|--encrypt) /.test(line) ? 'write' : 'read' }),
};
