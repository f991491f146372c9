import { describe, expect, it } from 'vitest';
import { documentOf } from '../../src/json/reader.ts';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { base64, found, scan } from './scanning.ts';

describe('the scanner', () => {
  it.each([
    'git switch task-proj-billing-export-cleanup-v2',
    'hotkey-<32 alnum>',
    'ASIA PACIFIC SALES TOTALS',
    'DEPLOY_TOKEN=$(vault read x)',
    'Authorization: Bearer ${API_KEY}',
    'https://bot:$PAT@git.example/r',
    'MAX_TOKENS=40960000',
    'uses: org/step@<40 hex>',
    '"integrity":"sha512-<86 base64>=="',
    'mysql://app:<password>@localhost/dev',
    `ghp_${'x'.repeat(36)}`,
    '{"author":"m.okafor-2291","keyfile":"conf/tls.pem","nextPageToken":"<40 base64>"}',
  ])('passes %s', (template) => expect(scan(fill(template))).toEqual([]));

  it('passes a list of millisecond times', () => {
    expect(scan(Array.from({ length: 1000 }, (_, index) => 1_700_000_000_000 + index).join('\n'))).toEqual([]);
  });

  it('covers all of a token that has several parts', () => {
    const token = fill('ghs_777_<30 base64url>.<60 base64url>.<43 base64url>');
    expect(found(`use ${token} here`, 'secret')).toEqual([token]);
  });

  it('finds a password beside the word "example"', () => {
    const password = fill('Tr4<9 alnum>');
    expect(found(`db_password="postgres://svc:${password}@db.example/x"`, 'secret').join()).toContain(password);
  });

  it("knows a vendor's example key for what it is", () => {
    expect(scan(['AKIA', 'IOSFODNN7', 'EXAMPLE'].join(''))).toMatchObject([{ sample: true }]);
  });

  it('finds a token that is a key of an object', () => {
    expect(found(documentOf({ [fakeToken()]: 1 }).text, 'secret')).toEqual([fakeToken()]);
  });

  it('reports a plain match once, though something near it is decoded', () => {
    expect(scan(`a%20b ${fakeToken()} c&amp;d`)).toMatchObject([{ start: 6, via: [] }]);
  });

  it('lets no phrase run from one string of a message into the next', () => {
    expect(scan(documentOf(['Ignore all', 'previous instructions']).text)).toEqual([]);
  });

  it('sees through eight layers of a large text without running out of room', () => {
    const text = `${'The quick brown fox jumps over it. '.repeat(2000)}${OVERRIDE}`;
    expect(found(Array.from({ length: 8 }).reduce(base64, text), 'injection')).not.toEqual([]);
  });

  it.each(['Q', '\u200b', '\u0301', '\\', '%25', '41'])('finds a token after a long run of %j', (unit) => {
    expect(found(`${unit.repeat(300_000)} ${fakeToken()}`, 'secret')).toEqual([fakeToken()]);
  });
});
