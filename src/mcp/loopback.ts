/** Takes a host as a URL spells it. */
export function isLoopback(hostname: string): boolean {
  return /^(?:(?:[\w-]+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}
