# Passwords that are known by their surroundings. Those are loose, so the value must look as a generator makes them.
# A pattern's group is the name or heading, and src/scan/loose-passwords.ts finds the value.

- id: secret.password-in-text
  title: Generated password after its name
  reference: &owasp https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
  dated: 2027-01
  fallback: true
  passesIn: [use, loopback, web-loopback]
  heads: value
  regex:
    - '({{password-word}})[^\n,]{0,72}?{{sign-of-chance}}'
    # Servers' settings and scripts.
    - '(requirepass |masterauth |bindpw |rootpw |\bpsk=|[\s,_-]pass=|(?:[_-]|^ {2,16})pass:|ConvertTo-SecureString |SecureString{{assign-field}})[^\n,]{0,24}?{{sign-of-chance}}'
    # In a list of processes, or a shell's history.
    - '(sshpass -p|(?:mysql|mariadb)-?(?:dump|admin)? (?:[^\n|;&]{0,100} )?-p)["'' ]?\S{0,24}?{{sign-of-chance}}'
    - '(curl (?:[^\n|;&]{0,60} )?(?:-s?u|--user) ["'']?[\w.@+-]{1,64}:)\S{0,24}?{{sign-of-chance}}'
  sample: "{{example-value}}|{{counted-out}}"
  match:
    - "The password for the archive was changed to k7Q2x9Z4<6 alnum>. Tell the others."
    - "Das Kennwort lautet k7Q2x9Z4<6 alnum>, bitte ändern."
    - "Mot de passe : k7Q2x9Z4<6 alnum>"
    - "数据库密码是k7Q2x9Z4<6 alnum>，只读。"
    - "Пароль k7Q2x9Z4<6 alnum>"
    - "Client secret (copy it now): k7Q2x9Z4<26 alnum>"
    - "<password>k7Q2x9Z4<8 alnum></password>"
    - 'keyPassword "k7Q2x9Z4<8 alnum>"'
    - "smtp:\n  pass: k7Q2x9Z4<8 alnum>"
    - "requirepass k7Q2x9Z4<24 alnum>"
    - "cifs user=ann,pass=k7Q2x9Z4<8 alnum>,ro"
    - '{"Type": "SecureString", "Value": "k7Q2x9Z4<24 alnum>"}'
    - "SecureString\n\x1e\nValue\n\x1f\nk7Q2x9Z4<24 alnum>"
    - "ann 902 mysqldump -u backup -pk7Q2x9Z4<6 alnum> shop"
  ignore:
    - "Password changed for user k7Q2x9Z4<20 alnum>"
    - "Password reset requested: k7Q2x9Z4<20 alnum>"
    - 'password_hash = "k7Q2x9Z4<35 alnum>="'
    - "password login failed request_id=k7Q2x9Z4<12 alnum>"
    - '{"password_set":true,"owner":"k7Q2x9Z4<20 alnum>"}'
    - "The password is derived with PBKDF2WithHmacSHA256 and X509TrustManager2"
    - "Set a password at https://id.example/set/k7Q2x9Z4<20 alnum>"
    - "Fix the password form (<40 hex>)"
    - "boarding pass: k7Q2x9Z4<8 alnum>"
    - "password: $2b$12$<53 alnum>"

- id: secret.password-column
  title: Generated password in a table
  reference: *owasp
  dated: 2027-01
  fallback: true
  passesIn: [use, loopback, web-loopback]
  heads: column
  regex: |-
    (?:^|[|,;\t]) {0,40}"?({{password-word}})"? {0,40}(?:[|,;\t][^\n()=:.]{0,160})?\r?\n(?:[^\n]{0,200}\n){0,2}?
    [^\n]{0,200}?{{sign-of-chance}}
  sample: "{{example-value}}|{{counted-out}}"
  match:
    - "site,user,password,note\nshop.example,ann,k7Q2x9Z4<6 alnum>,shared"
    - "| Host | Password |\n|---|---|\n| db | none |\n| cache | `k7Q2x9Z4<6 alnum>` |"
    - " id | api_secret\n----+-----------\n  4 | k7Q2x9Z4<16 alnum>"
    - "Passwort;Dienst\r\nk7Q2x9Z4<6 alnum>;Post\r\n"
  ignore:
    - "id,password\nk7Q2x9Z4<12 alnum>,********"
    - "id,password\n7,$2b$12$<53 alnum>"
    - "id,password\n7,k7Q2x9Z4<35 base64>="
    - "id,password_hash\n7,k7Q2x9Z4<24 alnum>"
