# Private keys. A header with no key after it, as in a parser, is not a finding.
# The examples that need a checksum hold the bytes 1 to 32.

- id: secret.pem-private-key
  title: Private key
  reference: https://www.rfc-editor.org/rfc/rfc7468
  dated: 2027-01
  keyLines: true
  regex: "(-----BEGIN (?:(?:RSA|DSA|EC|ECDSA|ED25519|ENCRYPTED) )?PRIVATE KEY-----{{key-gap}}*(?:Proc-Type: 4,ENCRYPTED{{key-gap}}+DEK-Info: [A-Z0-9-]+,[A-Fa-f0-9]+{{key-gap}}+)?[A-Za-z0-9+/]{20,}(?:{{key-lines}}-----END (?:(?:RSA|DSA|EC|ECDSA|ED25519|ENCRYPTED) )?PRIVATE KEY-----|{{key-remainder}}(?:{{key-gap}}*(?:[.]{3}|…))?))"
  unless: "{{not-a-key}}"
  # The first line of a key that starts with MII holds only its header and public numbers. A 512-bit RSA key, known
  # by its header, can be worked out from its public half. AWS writes EXAMPLE over a part of the keys that it prints.
  sample: |-
    \A-----BEGIN (?:RSA )?PRIVATE KEY-----{{key-gap}}*(?:MII[A-Za-z0-9+/]{17,61}(?:\s|\\+[rn])*(?:[.]{3}|…)\z|
    MIIB[OP][AQgw]IBAAJBA|MIIB[UV][AQgw]IBADANBgkqhkiG9w0BAQEFAASCA[TU])|
    [A-Za-z0-9+/]{30}EXAMPLE[A-Za-z0-9+/]{4}|EXAMPLE[A-Za-z0-9+/]{30}
  match:
    - "-----BEGIN RSA PRIVATE KEY-----\nMII<61 base64>\n<64 base64>\n<10 base64>==\n-----END RSA PRIVATE KEY-----"
    - '"-----BEGIN PRIVATE KEY-----\nMII<61 base64>\n<30 base64>\n-----END PRIVATE KEY-----\n"'
    - "-----BEGIN EC PRIVATE KEY----- MHc<61 base64> <64 base64>"
    - "------BEGIN PRIVATE KEY-----\n-MII<61 base64>\n-<64 base64>"
  ignore:
    - "# -----BEGIN PRIVATE KEY-----\n# xxxxxxxxxxxxxxxxxxxxxxxx\n# -----END PRIVATE KEY-----"
    - '"-----BEGIN PRIVATE KEY-----\n" + privateKeyBase64Contents'
    - "-----BEGIN PUBLIC KEY-----\nMII<61 base64>\n-----END PUBLIC KEY-----"

- id: secret.openssh-private-key
  title: OpenSSH private key
  reference: https://man.openbsd.org/ssh-keygen
  dated: 2027-01
  keyLines: true
  regex: "(-----BEGIN OPENSSH PRIVATE KEY-----{{key-gap}}*[A-Za-z0-9+/]{20,}(?:{{key-lines}}-----END OPENSSH PRIVATE KEY-----|{{key-remainder}}))"
  unless: "{{not-a-key}}"
  match:
    - "-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl<66 base64>\n<70 base64>\n<11 base64>=\n-----END OPENSSH PRIVATE KEY-----"
  ignore:
    - "-----BEGIN OPENSSH PRIVATE KEY-----\n...\n-----END OPENSSH PRIVATE KEY-----"
    - "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI<43 base64> ann@laptop"

- id: secret.pgp-private-key
  title: PGP private key
  reference: https://www.rfc-editor.org/rfc/rfc9580
  dated: 2027-01
  keyLines: true
  regex: '(-----BEGIN PGP PRIVATE KEY BLOCK-----{{key-gap}}*(?:(?:Version|Comment|Charset): [^\r\n\\]{0,200}(?:\r|\\+r|(?:\n|\\+n){{line-prefix}}){{key-gap}}*|Version: [A-Za-z0-9 .()/]{1,40}? +){0,5}[A-Za-z0-9+/]{20,}(?:{{key-lines}}-----END PGP PRIVATE KEY BLOCK-----|{{key-remainder}}))'
  unless: "{{not-a-key}}"
  match:
    - "-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: GnuPG v2\n\nlQ0<61 base64>\n<20 base64>\n=<4 base64>\n-----END PGP PRIVATE KEY BLOCK-----"
  ignore:
    - 'startsWith("-----BEGIN PGP PRIVATE KEY BLOCK-----")'
    - "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n<64 base64>"

# For a key whose lines have a prefix that the rules above do not know, and one whose first lines were cut off.
- id: secret.private-key-lines
  title: Lines of a private key
  reference: https://www.rfc-editor.org/rfc/rfc7468
  dated: 2027-01
  fallback: true
  heads: key
  regex: "(-----(?:BEGIN|END) (?:(?:(?:RSA|DSA|EC|ENCRYPTED|OPENSSH) )?PRIVATE KEY|PGP PRIVATE KEY BLOCK)-----)"
  sample: EXAMPLE
  match:
    - "web-1  | -----BEGIN PRIVATE KEY-----\nweb-1  | MII<61 base64>\nweb-1  | <64 base64>"
    - "<64 base64>\n<22 base64>==\n-----END RSA PRIVATE KEY-----"
  ignore:
    - "<64 base64>\n<22 base64>==\n-----END CERTIFICATE-----"
    - "src/main/java/com/example/platform/security/crypto/keys/loader/PemReader.java:12: -----END PRIVATE KEY-----\nx:-----END PRIVATE KEY-----"
    - "sha256 <64 hex>\nfooter = '-----END PRIVATE KEY-----'"

- id: secret.putty-private-key
  title: PuTTY private key
  reference: https://www.chiark.greenend.org.uk/~sgtatham/putty/docs.html
  dated: 2027-01
  keyLines: true
  regex: "((?:PuTTY-User-Key-File-[0-9]: (?:[A-Za-z0-9+/=:@._()-]|{{key-gap}})+?)?Private-Lines: [0-9]+{{key-gap}}+[A-Za-z0-9+/]{20,}(?:(?:[A-Za-z0-9+/=]|{{key-gap}})*?Private-MAC: [a-f0-9]+|(?:{{key-gap}}+[A-Za-z0-9+/]{16,})*={0,2}))"
  match:
    - "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\nComment: ann@laptop\nPublic-Lines: 2\n<64 base64>\n<4 base64>\nPrivate-Lines: 1\n<48 base64>\nPrivate-MAC: <64 hex>"
    - "Private-Lines: 2\n<64 base64>\n<22 base64>=="
    - "-Private-Lines: 2\n-<64 base64>\n-<22 base64>=="
    - "id.ppk:7:Private-Lines: 1\nid.ppk:8:<48 base64>\nid.ppk:9:Private-MAC: <64 hex>"
  ignore:
    - 'line.startsWith("PuTTY-User-Key-File-3: ")'
    - "Private-Lines: %d"

- id: secret.ssh2-private-key
  title: SSH2 private key
  reference: https://docs.ssh.com/
  dated: 2027-01
  keyLines: true
  regex: '(---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----{{key-gap}}+(?:(?:Subject|Comment): [^\r\n\\]*{{key-gap}}+)*[A-Za-z0-9+/]{20,}(?:(?:[A-Za-z0-9+/=]|{{key-gap}})*---- END SSH2 ENCRYPTED PRIVATE KEY ----|(?:{{key-gap}}+[A-Za-z0-9+/]{16,})*={0,2}))'
  match:
    - "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\nComment: \"laptop\"\n<70 base64>\n<12 base64>\n---- END SSH2 ENCRYPTED PRIVATE KEY ----"
    - "  1\t---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n  2\tComment: \"laptop\"\n  3\t<70 base64>\n  4\t<12 base64>"
  ignore:
    - "---- BEGIN SSH2 PUBLIC KEY ----\n<70 base64>"

- id: secret.openvpn-static-key
  title: OpenVPN static key
  reference: https://openvpn.net/community-resources/
  dated: 2027-01
  regex: "(-----BEGIN OpenVPN Static key V1-----(?:{{key-gap}}+[a-f0-9]{32})+(?:{{key-gap}}+-----END OpenVPN Static key V1-----)?)"
  match:
    - "-----BEGIN OpenVPN Static key V1-----\n<32 hex>\n<32 hex>\n-----END OpenVPN Static key V1-----"
    - "+-----BEGIN OpenVPN Static key V1-----\n+<32 hex>\n+<32 hex>"
    - "4: -----BEGIN OpenVPN Static key V1-----\n5: <32 hex>\n6: <32 hex>"
  ignore:
    - "-----BEGIN OpenVPN Static key V1-----\n..."

- id: secret.age-secret-key
  title: age secret key
  reference: https://age-encryption.org/v1
  dated: 2027-01
  verify: bech32
  regex: "{{start}}(AGE-SECRET-KEY-(?:PQ-)?1[A-Z0-9]{40,})"
  match:
    - "AGE-<0 alnum>SECRET-KEY-1QYPQXPQ9QCRSSZG2PVXQ6RS0ZQG3YYC5Z5TPWXQERGD3C8G7RUSQGPQYEE"
  ignore:
    - "AGE-SECRET-KEY-1<58 BECH32>"
    - "AGE-SECRET-KEY-1<6 BECH32>"
    - "age1<58 bech32>"

- id: secret.wireguard-key
  title: WireGuard private or preshared key
  reference: https://www.wireguard.com/quickstart/
  dated: 2027-01
  regex: '\b(?:PrivateKey|PresharedKey){{assign}}([A-Za-z0-9+/]{43}=)'
  match:
    - "PrivateKey = <43 base64>="
  ignore:
    - "PublicKey = <43 base64>="

- id: secret.bip32-private-key
  title: Extended private wallet key
  reference: https://github.com/bitcoin/bips/blob/master/bip-0032.mediawiki
  dated: 2027-01
  verify: base58check
  regex: "{{start}}([xyz]prv[1-9A-HJ-NP-Za-km-z]{107})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "xprv<0 alnum>9s21ZrQH143K24wRdsX9TnFuNKBUZJDDM4DfJkKgF4HkNxzHqVaWQNr7mnpffA1Q6tHGs2QhJAfmJFL3zg3Rj45hjkA4qaPX6BFpzGf4WsL"
  ignore:
    - "xprv<107 base58>"
    - "xpub<107 base58>"

- id: secret.nostr-secret-key
  title: Nostr secret key
  reference: https://github.com/nostr-protocol/nips/blob/master/19.md
  dated: 2027-01
  verify: bech32
  regex: "{{start}}(nsec1[ac-hj-np-z02-9]{58})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "nsec<0 alnum>1qypqxpq9qcrsszg2pvxq6rs0zqg3yyc5z5tpwxqergd3c8g7rusqpqcc2y"
  ignore:
    - "nsec1<58 bech32>"
    - "nsec1<6 bech32>"
    - "npub1<58 bech32>"

- id: secret.laravel-app-key
  title: Laravel application key
  reference: https://laravel.com/docs/encryption
  dated: 2027-01
  regex: "(?i:app_key){{assign}}(base64:[A-Za-z0-9+/]{43}=)(?:[^A-Za-z0-9+/=_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "APP_KEY=base64:<43 base64>="
  ignore:
    - "APP_KEY=${APP_KEY}"

- id: secret.rails-secret
  title: Rails master key or secret key base
  reference: https://guides.rubyonrails.org/security.html
  dated: 2027-01
  regex: "(?i:rails_master_key|secret_key_base){{assign}}([a-f0-9]{32,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "RAILS_MASTER_KEY=<32 hex>"
  ignore:
    - "RAILS_MASTER_KEY=${RAILS_MASTER_KEY}"
