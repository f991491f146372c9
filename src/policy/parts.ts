import type { Command, Intent, PathUse, Step, UrlUse } from './intent.ts';
import { Links } from './places.ts';

/** The unit that rules are tried on. A call is denied if any part is, and allowed only if every part is. */
export interface Part {
  readonly step: Step;
  readonly command?: Command;
  readonly path?: PathUse;
  readonly url?: UrlUse;
}

const MOST_PAIRS = 100_000;

/** A part for each file of each step, by its own name and by where its links lead, with each URL of that step. */
export function partsOf({ own, commands }: Intent, followsLinks: (use: PathUse) => boolean): Part[] {
  const links = new Links();
  const parts: Part[] = [];
  const add = (step: Step, command?: Command) => {
    const paths: PathUse[] = [];
    for (const use of step.paths) {
      paths.push(use);
      if (followsLinks(use)) for (const path of links.targetsOf(use)) paths.push({ ...use, path });
    }
    if ((paths.length - 1) * (step.urls.length - 1) > MOST_PAIRS)
      throw new Error(`it has over ${MOST_PAIRS} pairs of a file and a URL`);
    for (const path of paths.length > 0 ? paths : [undefined])
      for (const url of step.urls.length > 0 ? step.urls : [undefined]) parts.push({ step, command, path, url });
  };
  if (commands.every(({ isCarried }) => isCarried) || own.paths.length + own.urls.length > 0) add(own);
  for (const command of commands) add(command, command);
  return parts;
}
