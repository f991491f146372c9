type Schema = Readonly<Record<string, unknown>>;

const asSchema = (value: unknown): Schema => (typeof value === 'object' && value !== null ? (value as Schema) : {});
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value === undefined ? [] : [value]);

/** Whether calls written for the pinned definition still mean the same to the offered one. */
export function argumentsFit(pinned: string, offered: string): boolean {
  // A server ignores an argument that it no longer knows, and that may be `dryRun`.
  return fits(JSON.parse(pinned).inputSchema, JSON.parse(offered).inputSchema, () => false);
}

/** Each hint's value that makes a client more careful. Left out, a hint counts as that. */
const WARNINGS = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };

/**
 * The pinned definition, less an output schema by which the client would reject what the server now returns, and less
 * any reassurance that the server has taken back: clients run a read-only tool without asking.
 */
export function shownInstead(pinned: string, offered: string): string {
  const [was, now] = [pinned, offered].map((text) => asSchema(JSON.parse(text)));
  const [hinted, hints] = [asSchema(was.annotations), asSchema(now.annotations)];
  const withdrawn = Object.entries(WARNINGS).filter(
    ([hint, warns]) => hinted[hint] === !warns && hints[hint] !== !warns,
  );
  const isOutputValid =
    was.outputSchema === undefined ||
    (now.outputSchema !== undefined &&
      fits(now.outputSchema, was.outputSchema, (reader) => reader.additionalProperties !== false));
  if (isOutputValid && withdrawn.length === 0) return pinned;
  return JSON.stringify({
    ...was,
    outputSchema: isOutputValid ? was.outputSchema : undefined,
    annotations: withdrawn.length > 0 ? { ...hinted, ...Object.fromEntries(withdrawn) } : was.annotations,
  });
}

/**
 * Whether values of the written schema have the names, types and choices that the reading one wants. Bounds and
 * patterns are left to the server, whose error tells the agent what to change.
 */
function fits(writtenValue: unknown, readValue: unknown, takesUnknown: (reader: Schema) => boolean): boolean {
  if (writtenValue === undefined || readValue === undefined) return true;
  const [written, read] = [asSchema(writtenValue), asSchema(readValue)];
  const [writtenForms, readForms] = [formsOf(written), formsOf(read)];
  if (writtenForms || readForms) {
    return (writtenForms ?? [written]).every((form) =>
      (readForms ?? [read]).some((other) => fits(form, other, takesUnknown)),
    );
  }
  const named = (key: string, whenMissing: boolean) => {
    const known = asSchema(read[key]);
    return Object.entries(asSchema(written[key])).every(([name, schema]) =>
      Object.hasOwn(known, name) ? fits(schema, known[name], takesUnknown) : whenMissing,
    );
  };
  const readTypes = asList(read.type).flatMap((type) => (type === 'number' ? [type, 'integer'] : [type]));
  return (
    (read.type === undefined || isSubset(asList(written.type), readTypes)) &&
    (read.enum === undefined || isSubset(asList(written.enum), asList(read.enum))) &&
    isSubset(asList(read.required), asList(written.required)) &&
    named('properties', takesUnknown(read)) &&
    named('$defs', true) &&
    named('definitions', true) &&
    fits(written.items, read.items, takesUnknown)
  );
}

const MOST_FORMS = 32;

function formsOf({ anyOf, oneOf }: Schema): unknown[] | undefined {
  const forms = anyOf ?? oneOf;
  return Array.isArray(forms) && forms.length <= MOST_FORMS ? forms : undefined;
}

function isSubset(some: unknown[], all: unknown[]): boolean {
  const known = new Set(all.map((value) => JSON.stringify(value)));
  return some.every((value) => known.has(JSON.stringify(value)));
}
