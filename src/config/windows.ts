import { win32 } from 'node:path';

/** In full, because Windows looks for a bare name in the working folder first, which may be a cloned repository. */
export const windowsProgram = (path: string) => win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', path);
