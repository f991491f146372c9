import { describe, expect, it } from 'vitest';
import { isPlaceholder } from '../../src/scan/placeholders.ts';
import { fill } from '../support/fakes.ts';

describe('a placeholder', () => {
  it.each(['<password>', '$TOKEN', '${API_KEY}', '$(vault read x)', '{{ secrets.KEY }}', '%TOKEN%', '[redacted]'])(
    'may be a reference: %s',
    (value) => expect(isPlaceholder(value)).toBe(true),
  );

  it.each(['sk-xxxxxxxx', 'ghp_****', 'sk-...', 'YOUR_API_KEY_HERE', 'my-secret-123', 'changeme'])(
    'may be crossed out or a hint: %s',
    (value) => expect(isPlaceholder(value)).toBe(true),
  );

  it.each([
    'example<20 alnum>',
    'your-<24 alnum>',
    '<8 alnum>xxxx<8 alnum>',
    '${A}<20 alnum>',
    'correct-horse-battery',
  ])('is the whole value, so %s is none', (template) => expect(isPlaceholder(fill(template))).toBe(false));
});
