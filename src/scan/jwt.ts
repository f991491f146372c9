/** What a token says of itself, unverified. One that cannot be read says nothing. */
export function claimsOf(jwt: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(Buffer.from(jwt.split('.')[1], 'base64url').toString()) };
  } catch {
    return {};
  }
}
