import { type Command, pathsWith } from '../intent.ts';
import { addPlace } from '../places.ts';
import { isCredentialStore } from '../profiles.ts';
import { isMessage, isNetworkCommand, printsEnvironment } from './behaviours.ts';
import { isEnvFile, isFilter, isPiped, makeMereUse, namesPickedBy } from './filters.ts';
import type { Invocation, Operand } from './operands.ts';
import { DATABASES, INTERPRETERS, isAmong, PASSES_ON, SHELLS } from './programs.ts';
import type { Script } from './runner.ts';
import { ALL, isSecretName, variablesIn, variablesPrintedBy } from './secrets.ts';

/** With those that name an argument in their answer or their complaint. */
const REPEATS = `${PASSES_ON} ls stat basename dirname realpath expr date yes dig nslookup host ping`;
/** They take a secret as an argument, and do not repeat it. What curl sends is judged apart. */
const TAKES_SECRETS = `export declare local readonly source . env test [ curl wget ${DATABASES} pg_dump pg_restore pg_isready mysqldump`;
const REPEATED_OPTION = /^(?:-[bmvw]|--(?:body|message|title|write-out|set|variable))(?:=|$)/;
const HOLDS_ONE_VALUE = /(?:token|[._-]pass|password|api_key|master\.key)$/;
const TRACES = /^[-+][a-z]{0,8}x/;
/** Files that are meant to be given a secret. */
const SETTINGS = /(?:\.\w+rc|\.(?:ya?ml|json|toml|conf|ini|tfvars|properties))$/;

const isCode = ({ role }: Operand) => role === 'code';

/** PowerShell has no `source`, so each line is set in a loop. */
const loadsInPowerShell = ({ line, text }: Command) =>
  line.length < 1024 &&
  line.lastIndexOf(text) === 0 &&
  /^[^;|\n]+\| ?(?:where|foreach|%).*(?:SetEnvironmentVariable|Set-Item .{0,8}env:)/is.test(line) &&
  !/write-|out-|echo|http|[{;] ?\$\w+ ?[;}]/i.test(line);

/** Makes mere use of the environment files that a command would read, and returns them. */
export const useEnvFiles = (command: Command) => makeMereUse(command, ({ path }) => isEnvFile(path));

/** The environment files that a script has loaded. A command that shows their values reads them. */
export class Environment {
  private loaded: readonly string[] = [];
  /** The commands whose output would give such files away. */
  private readonly revealing = new Map<Command, readonly string[]>();
  /** Those of them that pick one value out of a file. */
  private readonly picking = new Set<Command>();
  /** The files that a secret has been put in. */
  private readonly saved = new Set<string>();
  /** After `set -x`, the shell prints each line that it loads. */
  private isTraced = false;

  constructor(private readonly host: Pick<Script, 'cwd' | 'spend' | 'variables'>) {}

  /** `input` is the text that it is fed, if that is known. */
  add(command: Command, invocation: Invocation, input = ''): void {
    const { program, words, paths } = command;
    if (program === 'set' && TRACES.test(words[1] ?? '')) this.isTraced = words[1].startsWith('-');
    if (program === 'source' || program === '.') {
      const files = paths.map(({ path }) => path);
      this.load(files);
      if (this.isTraced) this.reveal(command, files);
    }
    if (isAmong(program, 'export eval source .') || (program === 'env' && invocation.launched.length > 1))
      this.loadFrom(words.flatMap((word) => this.host.variables.sourcesOf(word)));
    if (isAmong(program, 'get-content gc') && loadsInPowerShell(command)) this.load(useEnvFiles(command));
    if (this.loaded.length === 0) return;

    const asksByName = program === 'printenv' || (program === 'declare' && words[1] === '-p');
    if (printsEnvironment(command) || (asksByName && words.some(this.isSecret))) this.reveal(command);
    if (isAmong(program, DATABASES)) this.addCode(command, input);
    const repeats = isAmong(program, REPEATS);
    const readsSaved = repeats && pathsWith(command, 'read').some((path) => this.saved.has(path));
    if (!readsSaved && !this.holdsSecret(`${command.text} ${input}`)) return;
    if (isMessage(command) || this.misplacesAPick(command, invocation, input)) this.reveal(command);
    else if (repeats) this.addRepeat(command, invocation.usage.operands === 'write' && program !== 'tee');
    else if (isAmong(program, INTERPRETERS) && invocation.operands.some(isCode) && this.holdsSecret(input))
      this.revealing.set(command, this.loaded);
  }

  /** `echo $KEY | docker login` is mere use, so what becomes of the output decides. */
  private addRepeat(command: Command, isSilent: boolean): void {
    if (!isSilent) this.revealing.set(command, this.loaded);
    const written = pathsWith(command, 'write').filter((path) => !isCredentialStore(path));
    for (const path of written) this.saved.add(path);
    const isStray = (path: string) => !SETTINGS.test(path) || !path.startsWith(`${this.host.cwd}/`);
    const targets = [command.text, ...command.redirects.map(({ target }) => target)];
    if (written.some(isStray) || targets.some((target) => /^2$|\/dev\/(?!null)/.test(target))) this.reveal(command);
  }

  /** `while read line; do export "$line"; done < .env` is `source .env` by hand. */
  addLoop(redirect: Command, body: readonly Command[]): void {
    this.host.spend(body.length);
    const exports = body.some(({ program }) => program === 'export');
    if (exports && body.every(({ program }) => isAmong(program, 'read export test [ continue')))
      this.load(useEnvFiles(redirect));
  }

  /** Code in another language, which `command` runs. */
  addCode(command: Command, code: string): void {
    const loadsItself = code.includes('dotenv') || command.text.includes('dotenv');
    if (!loadsItself && this.loaded.length === 0) return;
    const isSecret = (name: string) => name === ALL || this.isSecret(name) || (loadsItself && isSecretName(name));
    if (variablesPrintedBy(code).some(isSecret)) this.reveal(command, loadsItself ? ['.env'] : this.loaded);
  }

  readonly isSecret = (name: string): boolean => {
    if (this.loaded.length === 0) return false;
    const value = this.host.variables.values.get(name);
    return value === undefined ? isSecretName(name) || this.holdsAPick(`$${name}`) : this.holdsSecret(value);
  };

  /** `$(grep NAME .env | cut -d= -f2)` or `$(cat ~/.token)` is as good as `source .env` and `$NAME`. */
  capture(stages: readonly Command[]): void {
    const [first] = stages;
    if (first.paths.length === 0 || !stages.every((stage) => isFilter(stage) && isPiped(stage))) return;
    const picker = stages[first.program === 'cat' ? 1 : 0];
    const names = picker ? namesPickedBy(picker) : [];
    const files =
      names.length === 1
        ? useEnvFiles(first)
        : makeMereUse(
            first,
            ({ path, isPattern }) => !isPattern && HOLDS_ONE_VALUE.test(path) && isCredentialStore(path),
          );
    if (files.length === 0) return;
    this.load(files);
    if (names.length === 1 && /^\^.*=$/.test(names[0]) && !isSecretName(names[0].slice(1, -1))) return;
    const last = stages[stages.length - 1];
    this.revealing.set(last, files);
    this.picking.add(last);
  }

  /** A command such as `docker run --env-file` loads files only for what it launches. */
  within<Result>({ program, words, paths }: Command, { operands }: Invocation, launch: () => Result): Result {
    const loads = program.includes('env') || operands.some(({ option }) => option?.includes('env-file'));
    const given = loads ? pathsWith({ paths }, 'use').filter(isEnvFile) : [];
    const { loaded, isTraced } = this;
    this.isTraced ||= isAmong(program, SHELLS) && TRACES.test(words[1] ?? '');
    if (given.length === 0 && program.includes('dotenv')) given.push('.env');
    this.load(given);
    const result = launch();
    if (given.length > 0) this.loaded = loaded;
    this.isTraced = isTraced;
    return result;
  }

  /** The command's output goes to the caller. */
  show(command: Command): void {
    this.reveal(command, this.revealing.get(command) ?? []);
  }

  /** The command's output is sent to another machine. A picked value goes as text, where `$KEY` is most often a login. */
  send(command: Command): void {
    if (this.picking.has(command)) this.show(command);
  }

  private holdsAPick(text: string): boolean {
    return this.host.variables.streamsIn(text).some(({ from }) => from.some((each) => this.picking.has(each)));
  }

  private holdsSecret(text: string): boolean {
    this.host.spend(text.length);
    return this.holdsAPick(text) || variablesIn(text).some((name) => this.host.variables.secrets.has(name));
  }

  /** A picked value may be a login, an option's value or a variable's. Anywhere else it may well be repeated. */
  private misplacesAPick({ program, words, text }: Command, invocation: Invocation, input: string): boolean {
    const { usage, operands, launched } = invocation;
    if (operands.filter(isCode).some(({ value }) => this.holdsAPick(value))) return true;
    if (this.holdsAPick(input) && !isAmong(program, REPEATS) && !/ login | secret /.test(text)) return true;
    return words.slice(0, words.length - launched.length).some((word, at) => {
      if (!this.holdsAPick(word)) return false;
      const option = word.startsWith('-') ? word : (words[at - 1] ?? '');
      if (at === 0 || REPEATED_OPTION.test(option)) return true;
      if (isAmong(program, TAKES_SECRETS) || isAmong(program, REPEATS) || launched.length > 0) return false;
      return !usage.guesses || !(option.startsWith('-') || /^\w+=/.test(word));
    });
  }

  private reveal(command: Command, files = this.loaded): void {
    this.host.spend(files.length);
    for (const file of files) addPlace(command, file, 'read', this.host.cwd);
  }

  /** `export $(cat .env)` only uses the file, as `source .env` does, unless the pipeline also sends or saves it. */
  private loadFrom(sources: readonly Command[]): void {
    const pipeline = new Set(sources);
    for (const member of pipeline) for (const source of member.inputs) pipeline.add(source);
    this.host.spend(pipeline.size);
    const leaks = (command: Command) =>
      isNetworkCommand(command) || command.paths.some(({ access }) => access === 'write');
    const files = [...pipeline].some(leaks) ? [] : [...pipeline].flatMap(useEnvFiles);
    this.load(files);
    if (files.length > 0) for (const source of sources) this.revealing.set(source, files);
  }

  private load(files: readonly string[]): void {
    if (files.length === 0) return;
    this.loaded = [...new Set([...this.loaded, ...files])];
    this.host.spend(this.loaded.length);
  }
}
