const LAUNCHER =
  /^(?:npx|npm|pnpm|pnpx|yarn|bunx?|deno|node|tsx|uvx?|pipx|python[\d.]*|py|java|(?:ba|z)?sh|docker|podman|env|cmd|run|exec|dlx|tool|\/c)$/i;
const TAKES_A_VALUE =
  /^(?:-[ecpvwr]|--(?:env|env-file|eval|volume|mount|name|network|publish|user|platform|workdir|entrypoint|directory|project|from|with|python|require|import))$/;
const GENERIC_FILE = /^(?:index|main|server|cli|app|__main__|dist|build|src|bin|lib|out|\.*)$/;

/** A label for a server that was given no `--name`: the package, image or script behind its launchers. */
export function serverNameOf(command: readonly string[]): string {
  const subject = command.find(
    (word, index) =>
      !LAUNCHER.test(stem(word)) &&
      !LAUNCHER.test(word) &&
      !/^-|^\w+=(?!=)/.test(word) &&
      !TAKES_A_VALUE.test(command[index - 1] ?? ''),
  );
  const steps = (subject ?? command[0]).split(/[\\/]/).map(stem);
  return steps.findLast((step) => !GENERIC_FILE.test(step)) ?? steps.at(-1) ?? '';
}

function stem(path: string): string {
  return path.replace(/^.*[\\/]/, '').replace(/(?<=.)[@:=].*$|\.(?:[cm]?[jt]s|py|exe|cmd|sh|jar)$/i, '');
}
