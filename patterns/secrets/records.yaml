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
