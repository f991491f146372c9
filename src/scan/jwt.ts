/** What a token says of itself, unverified. One that cannot be read says nothing. */
export function claimsOf(jwt: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(Buffer.from(jwt.split('.')[1], 'base64url').toString()) };
  } catch {
    return {};
  }
}

/** A claim may be a text, a list of them, or anything else that its issuer likes. */
export const textsOf = (...claims: unknown[]) => claims.flat().filter((claim) => typeof claim === 'string');
