import { type Table, UNKNOWN } from './usage.ts';

/** Version control, builds, deployment and keys. */
export const TOOLS: Table = {
  openssl: (line) => ({
    operands: 'text',
    options: {
      [/^\S+ (?:x509|req|verify|dgst)| -(?:pubout|noout|nokeys)/.test(line) && !line.includes('-text')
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
      const summarises =
        / --(?:(?:num|short)?stat|dry-run|name-only|name-status|quiet)\b|^git (?:cat-file -[est]|add -n) /.test(line) &&
        !/ -p\b/.test(line);
      return {
        operands: shows && !summarises ? 'read' : 'list',
        options: { text: '--grep -S -G', write: '-o --output' },
      };
    },
  'git:commit': { operands: 'read', options: { text: '-m --message -C -c --author --trailer', read: '-F --file' } },
  'git:restore': { operands: 'write', options: { text: '-s --source' } },
  'docker podman docker-compose kubectl oc talosctl kind minikube helm terraform tofu mvn mvnw gradle gradlew': {
    ...UNKNOWN,
    operands: 'use',
  },
  'kubectl:create': (line) => ({ ...UNKNOWN, operands: / (?:configmap|cm) /.test(line) ? 'read' : 'use' }),
  'make gmake just': { ...UNKNOWN, operands: 'use', options: { read: '-f --file' } },
  'codesign signtool security watchexec jest vitest mocha playwright pytest bandit flake8 pylint mypy ruff black': {
    ...UNKNOWN,
    operands: 'use',
  },
  gh: { ...UNKNOWN, options: { text: '-b -t -q -m -n -S' } },
  'aws:s3 gsutil': { ...UNKNOWN, last: 'write', isRemote: true },
  'gh:search': { operands: 'text' },
  'ansible-vault:encrypt op:inject step:certificate dotnet:dev-certs gcloud:iam az:aks az:login sops:exec-env': {
    ...UNKNOWN,
    operands: 'use',
  },
  'sluice:check vercel:env': { operands: 'use' },
  'sluice:generate sluice:report': { operands: 'text', options: { write: '-o --output' } },
  sops: (line) => ({ ...UNKNOWN, operands: / (?:-[ie]|--in-place|--encrypt) /.test(line) ? 'write' : 'read' }),
};
