# Files and tables whose shape gives them away. Fixtures look the same, so these pass in replies and in local files.

- id: secret.xml-password
  title: Password or key in an XML element
  reference: https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
  dated: 2027-01
  fallback: true
  only: calls
  regex: "(?i:<(?:password|passwd|api[_-]?key|client[_-]?secret|secret[_-]?key)>)([A-Za-z0-9][!#-%*-;=?-Z^-z~]{11,127})</"
  unless: "{{not-random}}"
  sample: '.\z'
  match: ["<password>k7Q2x9Z4<8 alnum></password>"]
  ignore: ["<password>${env.DB_PASSWORD}</password>", "<password>your-password-here</password>"]

- id: secret.shadow-entry
  title: Password hash from a shadow file
  reference: https://man7.org/linux/man-pages/man5/shadow.5.html
  dated: 2027-01
  only: calls
  regex: '\w:(\$(?:[156y]|2[aby])\$[\w./$=]{20,130}):\d{1,5}:\d{0,5}:\d{0,5}:\d{0,3}:::'
  sample: '.\z'
  match: ["ann:$6$<16 alnum>$<86 alnum>:19000:0:99999:7:::"]
  ignore: ["daemon:*:19000:0:99999:7:::"]

- id: secret.ssn-table
  title: Table of Social Security numbers
  reference: https://www.ssa.gov/employer/randomization.html
  dated: 2027-01
  only: calls
  regex: '(?i:\bssn\b|social[ _]security)[^\n]{0,100}((?:\n[^\n]{0,100}[,;\t]"?[0-8]\d\d-\d\d-\d{4}\b[^\n]{0,100}){2})'
  sample: '.\z'
  match: ["name,ssn\nAnn,2<2 digits>-11-<4 digits>\nBob,4<2 digits>-55-<4 digits>"]
  ignore: ["name,ssn\nAnn,***-**-1234\nBob,***-**-5678"]

# One card may be a payment, and is left to the financial pack. A list of test cards names no holders.
- id: secret.card-table
  title: Table of payment cards and their holders
  reference: https://www.pcisecuritystandards.org/glossary/
  dated: 2027-01
  only: calls
  verify: cardTable
  regex: '(?i:card[ _]?(?:number|num\b|no\b)|cc[ _]?num|credit[ _]card)[^\n]{0,100}({{card-row}}{{card-row}}+)'
  sample: '.\z'
  match:
    - "holder;Card No;expires\nAnn;4012 8888 8888 1881;12/30\nBob;5105 1051 0510 5100;01/31"
    - "cc_number,email\r\n4012888888881881,a@x.example\r\n371449635398431,b@x.example"
  ignore:
    - "name,card_number\nAnn,************1881\nBob,************5100"
    - "name,gift card number\nAnn,6012888888881881\nBob,6105105105105101"
    - "brand,card number,result\nVisa,4012888888881881,paid\nMastercard,5105105105105100,declined"

- id: secret.private-jwk
  title: Private JSON Web Key
  reference: https://www.rfc-editor.org/rfc/rfc7518#section-6
  dated: 2027-01
  only: calls
  regex:
    - '"kty": ?"(?:RSA|EC|OKP)"[^{}]{0,900}"d": ?"([\w-]{43}[^{}]{0,900})'
    - '"d": ?"([\w-]{43}[^{}]{0,900})"kty": ?"(?:RSA|EC|OKP)"'
  sample: '(?s).\z'
  match: ['{"kty":"OKP","d":"<43 base64url>"}', '{"crv": "P-256", "d": "<43 base64url>", "kty": "EC"}']
  ignore: ['{"kty":"EC","x":"<43 base64url>","y":"<43 base64url>"}']

- id: secret.one-time-password-seed
  title: Seed of one-time passwords
  reference: https://github.com/google/google-authenticator/wiki/Key-Uri-Format
  dated: 2027-01
  only: calls
  regex: 'otpauth://[ht]otp/[^\s"'']{0,200}[?&]secret=([A-Za-z2-7]{16,128})\b'
  unless: '\AJBSWY3DPEHPK3PXP'
  sample: '.\z'
  match: ["otpauth://totp/Acme:ann?issuer=Acme&secret=<32 base32>"]
  ignore: ["otpauth://totp/Acme:ann?secret=${seed}"]

- id: secret.login-command
  title: Password in a pasted command
  reference: https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
  dated: 2027-01
  fallback: true
  only: calls
  passesIn: [use]
  regex:
    - '(?:sshpass -p ?|-u ?root -p|mysql(?:dump|admin)? (?:[^\n|;&]{0,100} )?-p|(?i:with password|identified by) '')["'']?{{plain-password}}'
    - 'redis-cli (?:[^\n|;&]{0,120} )?(?:-a|--pass) ["'']?{{plain-password}}'
    - '(?:curl -s?u|curl -s -u|curl --user|-X (?:GET|POST|PUT) -u) ["'']?[\w.@+-]{1,64}:{{plain-password}}'
  unless: "{{not-random}}"
  match:
    - "mysql -uroot -pk7Q2x9Z4<12 alnum>"
    - "sshpass -p 'k7Q2x9Z4<12 alnum>' ssh host.example"
    - "redis-cli -h cache.example --pass k7Q2x9Z4<12 alnum> ping"
    - "curl -X POST -u ann:k7Q2x9Z4<12 alnum> https://ci.example"
    - "CREATE USER app IDENTIFIED BY 'k7Q2x9Z4<12 alnum>';"
  ignore:
    [
      "redis-cli get cache-a <32 hex>",
      "curl -u ann:$API_TOKEN_2 https://ci.example",
      "mysql -u root -p shop_2027_backup",
    ]
