const describeMatch = (index, { start, end }) => `pattern ${index} at ${start}-${end}`;

/** The slow, obviously right search: each pattern over the whole text. */
export function wholeTextSearch(patterns, engine) {
  const compiled = patterns.map(({ source }) => engine.compile(source));
  return (text) =>
    compiled
      .flatMap((regex, index) => regex.findAll(text, patterns[index].group).map((span) => describeMatch(index, span)))
      .sort();
}

export function fastSearch(patterns, set) {
  return (text) =>
    set
      .find(text, () => true)
      .map((match) => describeMatch(patterns.indexOf(match.pattern), match))
      .sort();
}
