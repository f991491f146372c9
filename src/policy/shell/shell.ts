import type * as Unbash from 'unbash';
import type { Command } from '../intent.ts';
import { isDisguised } from './disguises.ts';
import { settlePipeline } from './filters.ts';
import { redirectsOf } from './redirects.ts';
import { Runner, type Script } from './runner.ts';
import { merged, NOTHING, type Stream } from './streams.ts';
import { BREAK, type Host, Variables } from './variables.ts';

const MOST_LEVELS = 64;
/** Loops, variables and nested scripts may make a command this much longer, and no more. */
const MOST_GROWTH = 16;
const LEAST_ALLOWANCE = 1_000_000;
/** Past this many commands, a loop's body is read once for all its remaining values. */
const MOST_UNROLLED = 500;
const PLAIN_WORDS = /^(?!(?:time|coproc|if|then|else|do|while|until|export) )[\w./-]+(?: [\w ./:=@+,-]*)?$/;

let parser: typeof Unbash | undefined;

/** Loaded when a command first needs it. */
function unbash(): typeof Unbash {
  parser ??= require('unbash') as typeof Unbash;
  return parser;
}

/** Reads shell text into the simple commands that it would run. */
export class Shell implements Script, Host {
  readonly commands: Command[] = [];
  readonly variables = new Variables(this);
  line = '';
  isCarried = false;
  private readonly runner = new Runner(this);
  private allowance = LEAST_ALLOWANCE;
  private level = 0;
  private input = NOTHING;

  constructor(public cwd: string) {}

  read(line: string, isCarried = false): void {
    this.begin(line);
    const { from } = this.nested(() => this.run(line, NOTHING), isCarried);
    this.runner.show(from);
  }

  readCode(code: string): void {
    this.begin(code);
    this.runner.runCode(code);
  }

  private begin(line: string): void {
    this.line = line;
    this.allowance += line.length * MOST_GROWTH;
  }

  isSecret(name: string): boolean {
    return this.runner.environment.isSecret(name);
  }

  spend(characters: number): void {
    this.allowance -= characters;
    if (this.allowance < 0) throw new Error(`its command expands to over ${MOST_GROWTH} times its length`);
  }

  nested<Result>(work: () => Result, isCarried = false): Result {
    if (++this.level > MOST_LEVELS) throw new Error(`its command is nested over ${MOST_LEVELS} levels deep`);
    const before = [this.cwd, this.isCarried] as const;
    this.isCarried ||= isCarried;
    const result = work();
    [this.cwd, this.isCarried] = before;
    this.level--;
    return result;
  }

  run(text: string, input: Stream): Stream {
    this.spend(text.length);
    if (text === '') return NOTHING;
    if (PLAIN_WORDS.test(text)) return this.runner.run(text.trim().split(/ +/), [], input);
    const script = unbash().parse(text.replaceAll('\r\n', '\n').replaceAll(BREAK, ' '));
    const output = this.visit(script, input);
    if (!script.errors?.length) return output;
    // It may be PowerShell, or another shell may get further with it. So it is read as code too, and once mended.
    this.nested(() => {
      this.runner.runCode(text);
      const hasOpenQuote = script.errors?.some(({ message }) => /unterminated.*quote/.test(message));
      const mended = hasOpenQuote ? text.replace(/["']/g, '') : text.replace(/ \((?=\w+-\w)/g, () => ' $(');
      if (mended !== text) this.visit(unbash().parse(mended), input);
    }, true);
    return output;
  }

  substitute(node: Unbash.SyntaxNode | undefined, isFed = false): Stream {
    const output = node ? this.nested(() => this.visit(node, isFed ? this.input : NOTHING)) : NOTHING;
    // The output of `>(…)` is shown, not taken.
    if (output.stages && !isFed) this.runner.environment.capture(output.stages);
    return output;
  }

  private visit(node: Unbash.SyntaxNode, input: Stream): Stream {
    switch (node.type) {
      case 'Command':
        return this.visitCommand(node, input);
      case 'Pipeline':
        return this.visitPipeline(node, input);
      case 'Redirected': {
        const { redirects, stream } = redirectsOf(node.redirects, input, this.variables);
        const { from } = this.runner.run([], redirects, stream);
        return { ...this.visit(node.command, { from, text: stream.text }), stages: undefined };
      }
      case 'Subshell':
        return this.nested(() => this.visit(node.body, input));
      case 'For':
        return this.visitLoop(node, input);
      case 'Function':
        return this.visitFunction(node);
      case 'Word':
        this.variables.text(node);
        return NOTHING;
      case 'Script':
        if (node.errors?.some(({ message }) => /nesting|depth/.test(message)))
          throw new Error('its command is nested too deeply to be parsed');
    }
    const outputs: Stream[] = [];
    unbash().forEachChild(node, (child) => outputs.push(this.visit(child, input)));
    return merged(outputs);
  }

  private visitCommand(node: Unbash.Command, input: Stream): Stream {
    this.input = input;
    const assignments = node.prefix.filter((part) => part.type === 'Assignment');
    for (const assignment of assignments) this.assign(assignment);
    const written = node.name ? [node.name, ...node.args] : [];
    const words = written.flatMap((part) => (part.type === 'Word' ? this.variables.words(part) : this.assign(part)));
    const { redirects, stream } = redirectsOf(node.redirects, input, this.variables);
    if (words.length + redirects.length === 0) return NOTHING;
    const output = this.runner.run(words, redirects, stream);
    const [command] = output.from;
    command.source = [...assignments, ...written].map(({ text }) => text).join(' ');
    if (node.name && isDisguised(command, node.name.text, this.variables.values.get('IFS')))
      command.behaviours.add('disguise');
    return { ...output, stages: [command] };
  }

  private assign({ name, value, append }: Unbash.Assignment): string {
    const { variables } = this;
    const text =
      value.type === 'Word'
        ? variables.text(value)
        : value.elements.flatMap((word) => variables.words(word)).join(BREAK);
    variables.values.set(name, (append ? (variables.values.get(name) ?? '') : '') + text);
    return `${name}=${text}`;
  }

  private visitPipeline({ commands }: Unbash.Pipeline, input: Stream): Stream {
    const members: Command[] = [];
    const texts: string[] = [];
    const stages: Command[] = [];
    let stream = input;
    for (const command of commands) {
      stream = this.visit(command, stream);
      for (const member of stream.from) members.push(member);
      texts.push(stream.from[0]?.text ?? '');
      if (command.type === 'Command' && stream.stages) stages.push(stream.stages[0]);
    }
    const pipeline = texts.join(' | ');
    for (const member of members) member.pipeline = pipeline;
    const isPlain = stages.length === commands.length;
    if (isPlain) settlePipeline(stages, this.runner.environment.files);
    return { ...stream, stages: isPlain ? stages : undefined };
  }

  private visitLoop({ name, wordlist = [], body }: Unbash.For, input: Stream): Stream {
    const { variables } = this;
    const values = wordlist.flatMap((word) => variables.words(word));
    const outputs: Stream[] = [];
    do {
      const value = values.splice(0, this.commands.length < MOST_UNROLLED ? 1 : values.length).join(BREAK);
      variables.values.set(name.value, value || `$${name.value}`);
      this.spend(body.end - body.pos);
      outputs.push(this.visit(body, input));
    } while (values.length > 0);
    return merged(outputs);
  }

  private visitFunction({ name, body }: Unbash.Function): Stream {
    const start = this.commands.length;
    const output = this.nested(() => this.visit(body, NOTHING));
    const isItself = ({ words }: Command) => words[0] === name.value;
    for (const command of this.commands.slice(start))
      if (isItself(command) && command.inputs.some(isItself)) command.behaviours.add('fork-bomb');
    return { from: output.from };
  }
}
