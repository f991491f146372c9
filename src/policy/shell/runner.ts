import { type Command, emptyStep, type Redirect } from '../intent.ts';
import { absolute, addPlace } from '../places.ts';
import { isEnvFile } from '../profiles.ts';
import { printedOf, sentBy } from './behaviours.ts';
import { effectsOf } from './code.ts';
import { Contents } from './contents.ts';
import { withoutWildcards } from './disguises.ts';
import { Environment, useEnvFiles } from './environment.ts';
import { settlePipeline } from './filters.ts';
import { rootsOfFind } from './find.ts';
import { type FileLaunch, type Launch, launchesOf } from './launches.ts';
import { type Invocation, invocationOf, programOf } from './operands.ts';
import { outputOf } from './output.ts';
import { FINDERS, isAmong, SHELLS } from './programs.ts';
import { addRedirects, socketsOf } from './redirects.ts';
import { sendsCredential } from './sent-variables.ts';
import { NOTHING, type Stream } from './streams.ts';
import { addPuts, addTargets } from './targets.ts';
import type { Usage } from './usages/usage.ts';
import { BREAK, type Variables } from './variables.ts';

/** What a simple command needs of the script round it. */
export interface Script {
  cwd: string;
  readonly line: string;
  readonly isCarried: boolean;
  readonly commands: Command[];
  readonly variables: Variables;
  /** Does something one level down, after which the working folder is as it was. */
  nested<Result>(work: () => Result, isCarried?: boolean): Result;
  run(text: string, input: Stream): Stream;
  spend(characters: number): void;
}

const INSTALLED = /node_modules\/|venv\//;

/** Works out what one simple command would do. Nothing is ever run. */
export class Runner {
  private readonly contents = new Contents();
  /** What the script itself has put in files. */
  private readonly files = new Map<string, string>();
  readonly environment: Environment;
  private previousFolder?: string;

  constructor(private readonly script: Script) {
    this.environment = new Environment(script);
  }

  run(words: readonly string[], redirects: readonly Redirect[], input: Stream): Stream {
    const { script, environment } = this;
    const { variables } = script;
    const [name = ''] = words;
    const command = this.begin(words, redirects, [...input.from, ...words.flatMap(variables.commandsIn)]);
    const { program } = command;
    const invocation = invocationOf(program, program === 'find' ? rootsOfFind(words.slice(1)) : words.slice(1));
    const hasMoved = this.previousFolder !== undefined;
    addTargets(command, invocation, { cwd: script.cwd, hasMoved, patterns: variables.patterns });
    if (isAmong(program, 'sftp ftp')) addPuts(command, input.text ?? '', script.cwd);
    if (name.includes('/')) addPlace(command, name, 'use', script.cwd);
    addRedirects(command, script.cwd, variables.patterns);
    this.contents.add(command, invocation, script.cwd);
    this.contents.runs(command, [...variables.sourcesOf(name), ...variables.sourcesOf(command.text)]);
    this.changeState(command, invocation, input);
    environment.add(command, invocation, input.text);
    settlePipeline([command], environment.files);

    const launches = launchesOf(command, invocation, () => this.itemsOf(input));
    const outputs = environment.within(command, invocation, () =>
      launches.map((launch) => this.launch(launch, command, invocation, input)),
    );
    environment.followSaved(command);
    const fed = this.markPrinted(sentBy(command, invocation, variables.commandsIn));
    if (command.urls.length > 0 && sendsCredential(invocation, fed, (each) => variables.inherited.has(each)))
      command.behaviours.add('send-credential');
    for (const sent of fed) {
      if (command.behaviours.has('upload') && sent.urls.length === 0) sent.behaviours.add('upload');
      environment.send(sent);
    }
    const handsOver = launches.some((launch) => !('code' in launch));
    const text = handsOver ? outputs[0].text : outputOf(command, invocation, input.text, script.cwd);
    if (text !== input.text) script.spend(text?.length ?? 0);
    const saved = text !== undefined && redirects.find(({ operator }) => /^>>?$/.test(operator));
    if (saved) this.files.set(absolute(saved.target, script.cwd), text);
    return { from: [command, ...outputs.flatMap(({ from }) => from)], text };
  }

  /** The output of these commands goes to the caller. */
  show(commands: readonly Command[]): void {
    for (const command of this.markPrinted(commands)) this.environment.show(command);
  }

  private markPrinted(commands: readonly Command[]): Command[] {
    const printed = printedOf(commands);
    for (const command of printed) {
      this.script.spend(command.inputs.length + 1);
      command.behaviours.add('print');
    }
    return printed;
  }

  /** Code in another language, which `command` runs. */
  runCode(code: string, command = this.begin([], [], [])): Stream {
    const { script } = this;
    script.spend(code.length);
    const { places, scripts, behaviours, runsInput } = effectsOf(code);
    this.environment.addCode(command, code);
    for (const { value, access } of places) addPlace(command, value, access, script.cwd);
    if (command.urls.length > 0) this.contents.mark(command, 'download');
    for (const behaviour of behaviours) command.behaviours.add(behaviour);
    this.contents.runs(command, runsInput ? [command] : script.variables.sourcesOf(code));
    for (const text of scripts) script.nested(() => script.run(text, NOTHING), true);
    return NOTHING;
  }

  private begin(words: readonly string[], redirects: readonly Redirect[], inputs: Command[]): Command {
    const { line, isCarried, commands } = this.script;
    const program = withoutWildcards(programOf(words[0] ?? ''));
    const text = words.join(' ');
    this.script.spend(text.length + inputs.length + redirects.length + 1);
    const command = {
      ...emptyStep(),
      program,
      words,
      text,
      redirects,
      inputs,
      source: text,
      line,
      pipeline: text,
      isCarried,
    };
    commands.push(command);
    return command;
  }

  private changeState(command: Command, { operands }: Invocation, input: Stream): void {
    const { script } = this;
    const { program, words } = command;
    const values = operands.map(({ value }) => value);
    if (isAmong(program, 'cd pushd popd chdir set-location')) {
      const goesBack = program === 'popd' || values[0] === '-';
      const folder = goesBack ? (this.previousFolder ?? '.') : (values[0] ?? '~');
      [this.previousFolder, script.cwd] = [script.cwd, absolute(folder, script.cwd)];
      script.spend(script.cwd.length);
    }
    if (program === 'read')
      for (const name of values) script.variables.values.set(name, this.itemsOf(input).join(BREAK));
    if (program === 'set' && words[1] === '--') this.setPositionals(['sh', ...words.slice(2)]);
  }

  private launch(launch: Launch, command: Command, { usage, operands }: Invocation, input: Stream): Stream {
    const { script } = this;
    if ('code' in launch) return this.runCode(launch.code, command);
    if ('file' in launch) return this.runFile(launch, command, usage, input);
    const folder = operands.find(({ role }) => role === 'folder')?.value;
    const sockets = socketsOf(command);
    return script.nested(() => {
      if (folder) script.cwd = absolute(folder, script.cwd);
      if ('script' in launch) {
        this.setPositionals(launch.args ?? []);
        return script.run(launch.script, sockets.length > 0 ? { from: [command] } : input);
      }
      // What `env` takes from a substitution is variables, and the command comes after them.
      const start = command.program === 'env' ? launch.words.findIndex((word) => !/^\$__|=/.test(word)) : 0;
      if (isAmong(command.program, FINDERS)) for (const word of launch.words) script.variables.patterns.add(word);
      return this.run(launch.words.slice(Math.max(start, 0)), sockets, input);
    }, usage.carries || usage.guesses);
  }

  private runFile({ file, isShell }: FileLaunch, command: Command, usage: Usage, input: Stream): Stream {
    const { script } = this;
    const [source = { from: [], text: this.files.get(absolute(file, script.cwd)) }] =
      file === '-' ? [{ from: [command], text: input.text }] : script.variables.streamsIn(file);
    if (command.program !== 'ssh') this.contents.runs(command, source.from);
    if (file === '-' && isAmong(command.program, SHELLS)) this.contents.mark(command, 'shell');
    const isForeign = this.contents.runsFile(command, file, script.cwd);
    const { text } = source;
    if (text === undefined) {
      // A project's script that is handed an environment file could as well have loaded it unasked.
      const isOwn =
        usage.guesses && !isForeign && /^[\w.].*[./]/.test(file) && !isEnvFile(file) && !INSTALLED.test(file);
      if (isOwn && command.urls.length === 0) useEnvFiles(command);
      return NOTHING;
    }
    if (!isShell || /^#!.*(?:python|node|perl|ruby)/.test(text)) return this.runCode(text, command);
    return script.nested(() => script.run(text, NOTHING));
  }

  private setPositionals(args: readonly string[]): void {
    const { values } = this.script.variables;
    for (const [index, value] of args.entries()) values.set(String(index), value);
    if (args.length > 1) values.set('@', args.slice(1).join(BREAK));
  }

  private itemsOf(input: Stream): string[] {
    const { variables } = this.script;
    const items = input.text?.match(/\S+/g) ?? [variables.standIn(input)];
    this.script.spend(items.length);
    for (const item of items) variables.patterns.add(item);
    return items;
  }
}
