/** A local authority that can vouch for one name or address of this machine, and for nothing else. */

import { isIP, isIPv6 } from 'node:net';
import { AsnConvert } from '@peculiar/asn1-schema';
import {
  GeneralName,
  GeneralSubtree,
  GeneralSubtrees,
  id_ce_nameConstraints,
  NameConstraints,
} from '@peculiar/asn1-x509';
import * as x509 from '@peculiar/x509';
import { z } from 'zod';
import { withLinkFile } from './pairing.ts';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;
/** Apple refuses a server's certificate that lasts over 825 days. */
const LIFE_DAYS = 800;

const savedSchema = z.object({
  authority: z.string(),
  cert: z.string(),
  key: z.string(),
  renewAt: z.number(),
});
type Certificates = Omit<z.infer<typeof savedSchema>, 'renewAt'>;

/** A kind of name that the constraints leave out would be unconstrained, so the other kind gets one that cannot exist. */
function constraintsFor(host: string): x509.Extension {
  const iPAddress = isIP(host) ? `${host}/${isIPv6(host) ? 128 : 32}` : '0.0.0.0/32';
  const permitted = [{ iPAddress }, { dNSName: isIP(host) ? 'invalid' : host }];
  const permittedSubtrees = new GeneralSubtrees(
    permitted.map((name) => new GeneralSubtree({ base: new GeneralName(name) })),
  );
  return new x509.Extension(
    id_ce_nameConstraints,
    true,
    AsnConvert.serialize(new NameConstraints({ permittedSubtrees })),
  );
}

/** The authority's key signs the server's certificate and is never saved, so nobody can sign another with it. */
async function issue(host: string): Promise<Certificates> {
  const [own, server] = await Promise.all(
    [0, 1].map(() => crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify'])),
  );
  const common = {
    signingAlgorithm: ALGORITHM,
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + LIFE_DAYS * DAY_MS),
  };
  const authority = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: [{ CN: [`terralab for ${host}`] }],
    keys: own,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      constraintsFor(host),
    ],
  });
  const cert = await x509.X509CertificateGenerator.create({
    ...common,
    subject: [{ O: ['terralab'] }],
    issuer: authority.subjectName,
    publicKey: server.publicKey,
    signingKey: own.privateKey,
    extensions: [
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? 'ip' : 'dns', value: host }]),
    ],
  });
  const key = x509.PemConverter.encode(
    await crypto.subtle.exportKey('pkcs8', server.privateKey),
    'PRIVATE KEY',
  );
  return { authority: authority.toString(), cert: cert.toString(), key };
}

export function certificatesFor(host: string): Promise<Certificates> {
  return withLinkFile(`certificates-${encodeURIComponent(host)}`, savedSchema, async (saved) =>
    saved && saved.renewAt > Date.now()
      ? saved
      : { ...(await issue(host)), renewAt: Date.now() + (LIFE_DAYS - 7) * DAY_MS },
  );
}
