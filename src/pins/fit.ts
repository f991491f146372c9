type Schema = Readonly<Record<string, unknown>>;

const asSchema = (value: unknown): Schema => (typeof value === 'object' && value !== null ? (value as Schema) : {});
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value === undefined ? [] : [value]);

/** Whether calls written for the pinned definition still mean the same to the offered one. */
export function argumentsFit(pinned: string, offered: string): boolean {
  // A server ignores an argument that it no longer knows, and that may be `dryRun`.
  return fits(JSON.parse(pinned).inputSchema, JSON.parse(offered).inputSchema, () => false);
}

/** The pinned definition, less an output schema by which the client would reject what the server now returns. */
export function shownInstead(pinned: string, offered: string): string {
  const { outputSchema, ...rest } = asSchema(JSON.parse(pinned));
  if (outputSchema === undefined) return pinned;
  const now = JSON.parse(offered).outputSchema;
  const stillValid = now !== undefined && fits(now, outputSchema, (reader) => reader.additionalProperties !== false);
  return stillValid ? pinned : JSON.stringify(rest);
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
