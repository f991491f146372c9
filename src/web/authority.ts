import 'reflect-metadata';
import { createPrivateKey, KeyObject, randomBytes, webcrypto, X509Certificate } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext, type SecureContext } from 'node:tls';
import * as x509 from '@peculiar/x509';
import writeFileAtomic from 'write-file-atomic';
import { causeOf, UserError } from '../config/errors.ts';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY = 86_400_000;
const AUTHORITY_DAYS = 3650;
const LEAF_DAYS = 30;
const MOST_LEAVES = 1000;

export const certificateFile = (folder: string) => join(folder, 'ca.pem');
const keyFile = (folder: string) => join(folder, 'ca-key.pem');

const newKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
const pemOf = (key: webcrypto.CryptoKey) => KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' });

// It starts a day early, for clients whose clocks are behind.
function validity(days: number) {
  return {
    serialNumber: `01${randomBytes(15).toString('hex')}`,
    notBefore: new Date(Date.now() - DAY),
    notAfter: new Date(Date.now() + days * DAY),
    signingAlgorithm: ALGORITHM,
  };
}

/** Keeps an authority that is there, since clients trust it. Returns whether it made one. */
export async function createAuthority(folder: string, replace: boolean): Promise<boolean> {
  if (!replace && existsSync(certificateFile(folder)) && existsSync(keyFile(folder))) return false;
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    ...validity(AUTHORITY_DAYS),
    name: `CN=Sluice local authority ${randomBytes(4).toString('hex')}`,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(keyFile(folder), pemOf(keys.privateKey), { mode: 0o600 });
    writeFileAtomic.sync(certificateFile(folder), `${certificate.toString('pem')}\n`, { mode: 0o644 });
  } catch (error) {
    throw new UserError(`cannot write the certificate authority to ${folder}: ${causeOf(error)}`);
  }
  return true;
}

/** Signs a certificate for each host whose tunnel is opened. They share one key, which is never written down. */
export class Authority {
  private readonly leaves = new Map<string, { context: Promise<SecureContext>; renewal: number }>();

  private constructor(
    private readonly certificate: x509.X509Certificate,
    private readonly signingKey: webcrypto.CryptoKey,
    private readonly leafKeys: webcrypto.CryptoKeyPair,
  ) {}

  static async load(folder: string): Promise<Authority> {
    try {
      const pem = readFileSync(certificateFile(folder), 'utf8');
      const key = createPrivateKey(readFileSync(keyFile(folder)));
      const certificate = new x509.X509Certificate(pem);
      if (!new X509Certificate(pem).checkPrivateKey(key))
        throw new Error('ca.pem and ca-key.pem do not belong together');
      if (certificate.notAfter < new Date()) throw new Error('it has expired');
      const der = key.export({ type: 'pkcs8', format: 'der' });
      const signingKey = await webcrypto.subtle.importKey('pkcs8', der, ALGORITHM, false, ['sign']);
      return new Authority(certificate, signingKey, await newKeys());
    } catch (error) {
      const command = `sluice tls init${(error as NodeJS.ErrnoException).code === 'ENOENT' ? '' : ' --force'}`;
      throw new UserError(
        `tls_interception is enabled, but ${folder} has no usable certificate authority (${causeOf(error)}); run \`${command}\``,
      );
    }
  }

  contextFor(host: string): Promise<SecureContext> {
    const known = this.leaves.get(host);
    if (known && known.renewal > Date.now()) return known.context;
    if (this.leaves.size >= MOST_LEAVES) this.leaves.clear();
    const context = this.sign(host);
    this.leaves.set(host, { context, renewal: Date.now() + (LEAF_DAYS / 2) * DAY });
    return context;
  }

  private async sign(host: string): Promise<SecureContext> {
    const { certificate, signingKey, leafKeys } = this;
    const leaf = await x509.X509CertificateGenerator.create({
      ...validity(LEAF_DAYS),
      subject: 'CN=Sluice',
      issuer: certificate.subjectName,
      publicKey: leafKeys.publicKey,
      signingKey,
      extensions: [
        new x509.BasicConstraintsExtension(false, undefined, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? 'ip' : 'dns', value: host }]),
        await x509.AuthorityKeyIdentifierExtension.create(certificate.publicKey),
      ],
    });
    return createSecureContext({ key: pemOf(leafKeys.privateKey), cert: leaf.toString('pem') });
  }
}
