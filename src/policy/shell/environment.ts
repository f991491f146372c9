import { type Command, pathsWith } from '../intent.ts';
import { addPlace } from '../places.ts';
import { isCredentialStore, isEnvFile, isTokenFile } from '../profiles.ts';
import { isMessage, isNetworkCommand, printsEnvironment } from './behaviours.ts';
import { narrowsCompose, shownByCompose } from './compose.ts';
import { EnvFiles } from './env-files.ts';
import { isFilter, isPiped, makeMereUse, namesPickedBy } from './filters.ts';
import { onlyLogsIn } from './logins.ts';
import type { Invocation, Operand } from './operands.ts';
import { DATABASES, INTERPRETERS, isAmong, PASSES_ON, SHELLS } from './programs.ts';
import type { Script } from './runner.ts';
import { ALL, isSecretName, isSettingName, variablesIn, variablesPrintedBy } from './secrets.ts';

/** With those that name an argument in their answer or their complaint. */
const REPEATS = `${PASSES_ON} ls stat basename dirname realpath expr date yes dig nslookup host ping`;
const LOADS_ITSELF = /dotenv|loadEnvFile/i;
const TRACES = /^[-+][a-z]{0,8}x|^xtrace$/;
/** A shorter one, such as `AWS`, is most often the start of many. */
const WHOLE_NAME = /\w{4}/;
/** Files that are meant to be given a secret. */
const SETTINGS = /(?:\.\w+rc|\.(?:ya?ml|json|toml|conf|ini|tfvars|properties))$/;

const isCode = ({ role }: Operand) => role === 'code';

/** Makes mere use of the environment files that a command would read, and returns them. */
export const useEnvFiles = (command: Command) => makeMereUse(command, ({ path }) => isEnvFile(path));

/** The environment files that a script has loaded. A command that shows their values reads them. */
export class Environment {
  readonly files = new EnvFiles((characters) => this.host.spend(characters));
  private loaded: readonly string[] = [];
  /** The commands whose output would give such files away. */
  private readonly revealing = new Map<Command, readonly string[]>();
  /** Those of them that pick values out of a file. */
  private readonly picking = new Set<Command>();
  /** The files that a secret has been put in, with those that it came from. */
  private readonly saved = new Map<string, readonly string[]>();
  /** After `set -x`, the shell prints each line that it loads or runs. */
  private isTraced = false;

  constructor(private readonly host: Pick<Script, 'cwd' | 'spend' | 'variables'>) {}

  /** `input` is the text that it is fed, if that is known. */
  add(command: Command, invocation: Invocation, input = ''): void {
    const { program, words, paths } = command;
    this.files.add(command);
    const composed = shownByCompose(command, this.host.cwd, this.files);
    if (composed.length > 0) this.pick(command, composed);
    const [source] = command.inputs;
    if (narrowsCompose(command, this.revealing.get(source) ?? [], this.files)) this.revealing.delete(source);
    if (program === 'set' && words.some((word) => TRACES.test(word)))
      this.isTraced = !/ \+(?:\w*x|o x)/.test(command.text);
    if (program === 'source' || program === '.') {
      const files = paths.map(({ path }) => path);
      this.load(files);
      if (this.isTraced) this.reveal(command, files);
    }
    if (isAmong(program, 'export eval source .') || (program === 'env' && invocation.launched.length > 1))
      this.loadFrom(words.flatMap((word) => this.host.variables.sourcesOf(word)));
    if (this.loaded.length === 0) return;

    const asksByName = program === 'printenv' || (program === 'declare' && words[1] === '-p');
    const asksForASecret = asksByName && (this.picking.size > 0 || words.some(this.mayBeSecret));
    if (printsEnvironment(command) || asksForASecret) this.reveal(command);
    if (isAmong(program, DATABASES)) this.addCode(command, input);
    if (!this.holdsSecret(`${command.text} ${input}`)) return;
    const misplacesAPick =
      this.holdsAPick(input) || (this.holdsAPick(command.text) && !onlyLogsIn(command, invocation, this.holdsAPick));
    if (this.isTraced || isMessage(command) || misplacesAPick) this.reveal(command);
    else if (isAmong(program, REPEATS)) this.addRepeat(command, invocation);
    else if (isAmong(program, INTERPRETERS) && invocation.operands.some(isCode) && this.holdsSecret(input))
      this.revealing.set(command, this.loaded);
  }

  /** `echo $KEY | docker login` is mere use, so what becomes of the output decides. */
  private addRepeat(command: Command, { usage }: Invocation): void {
    const editsInPlace = usage.operands === 'write' && command.program !== 'tee';
    const onlyFinds = usage.operands === 'list' && command.program === 'grep';
    if (!editsInPlace && !onlyFinds) this.revealing.set(command, this.loaded);
    const written = pathsWith(command, 'write').filter((path) => !isCredentialStore(path));
    for (const path of written) this.saved.set(path, this.loaded);
    const isStray = (path: string) => !(editsInPlace || SETTINGS.test(path)) || !path.startsWith(`${this.host.cwd}/`);
    const targets = [command.text, ...command.redirects.map(({ target }) => target)];
    if (written.some(isStray) || targets.some((target) => /^2$|\/dev\/(?!null)/.test(target))) this.reveal(command);
  }

  /** To read a file that a secret was put in is to read the secret. */
  followSaved(command: Command): void {
    if (this.saved.size > 0)
      for (const path of pathsWith(command, 'read')) this.reveal(command, this.saved.get(path) ?? []);
  }

  /** Code in another language, which `command` runs. */
  addCode(command: Command, code: string): void {
    const loadsItself = LOADS_ITSELF.test(code) || LOADS_ITSELF.test(command.text);
    if (!loadsItself && this.loaded.length === 0) return;
    const isSecret = (name: string) => name === ALL || (loadsItself && isSecretName(name)) || this.mayBeSecret(name);
    if (variablesPrintedBy(code).some(isSecret)) this.reveal(command, loadsItself ? ['.env'] : this.loaded);
  }

  readonly isSecret = (name: string): boolean => {
    if (this.loaded.length === 0) return false;
    const value = this.host.variables.values.get(name);
    return value === undefined ? this.isLoadedSecret(name) || this.holdsAPick(`$${name}`) : this.holdsSecret(value);
  };

  /** What the script gave a variable may since have been loaded over. */
  private readonly mayBeSecret = (name: string) => this.isLoadedSecret(name) || this.isSecret(name);

  private isLoadedSecret(name: string): boolean {
    return isSecretName(name) && !this.files.setPlainAddress(this.loaded, name);
  }

  /** `$(grep NAME .env | cut -d= -f2)` or `$(cat ~/.token)` is as good as `source .env` and `$NAME`. */
  capture(stages: readonly Command[]): void {
    const [first] = stages;
    if (this.isTraced || first.paths.length === 0 || !stages.every((stage) => isFilter(stage) && isPiped(stage)))
      return;
    const picker = stages[first.program === 'cat' ? 1 : 0];
    const names = picker ? namesPickedBy(picker) : [];
    const files =
      names.length === 1 && WHOLE_NAME.test(names[0])
        ? useEnvFiles(first)
        : makeMereUse(first, ({ path, isPattern }) => !isPattern && isTokenFile(path));
    if (files.length === 0) return;
    this.load(files);
    const exact = /^\^(.*)=$/.exec(names[0] ?? '')?.[1];
    const isPlain = exact && (picker.program.endsWith('grep') ? !isSecretName(exact) : isSettingName(exact));
    if (isPlain && files.every(isEnvFile)) return;
    this.pick(stages[stages.length - 1], files);
  }

  private pick(command: Command, files: readonly string[]): void {
    this.revealing.set(command, files);
    this.picking.add(command);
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

  private readonly holdsAPick = (text: string): boolean =>
    this.host.variables.commandsIn(text).some((each) => this.picking.has(each));

  private holdsSecret(text: string): boolean {
    this.host.spend(text.length);
    return this.holdsAPick(text) || variablesIn(text).some((name) => this.host.variables.secrets.has(name));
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
