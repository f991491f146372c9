# Passwords that are known by their surroundings. Those are loose, so the value must look as a generator makes them.
# A pattern's group is the name or heading, and src/scan/loose/ finds the value.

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
    - '(requirepass |masterauth |bindpw |rootpw |\bpsk=|[\s,_-]pass=|[_-]pass:|ConvertTo-SecureString |SecureString{{assign-field}})[^\n,]{0,24}?{{sign-of-chance}}'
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
    (?:^|[|,;\t]) {0,40}"?({{column-name}})"? {0,40}(?:[|,;\t][^\n()=:.]{0,160})?\r?\n(?:[^\n]{0,200}\n){0,2}?
    [^\n]{0,200}?{{sign-of-chance}}
  sample: "{{example-value}}|{{counted-out}}"
  match:
    - "site,user,password,note\nshop.example,ann,k7Q2x9Z4<6 alnum>,shared"
    - "| Host | Password |\n|---|---|\n| db | none |\n| cache | `k7Q2x9Z4<6 alnum>` |"
    - " id | api_secret\n----+-----------\n  4 | k7Q2x9Z4<16 alnum>"
    - "id,api_key\n1,4f7a2c9e<24 hex>"
    - "Passwort;Dienst\r\nk7Q2x9Z4<6 alnum>;Post\r\n"
  ignore:
    - "id,password\nk7Q2x9Z4<12 alnum>,********"
    - "id,password\n7,$2b$12$<53 alnum>"
    - "id,password\n7,k7Q2x9Z4<35 base64>="
    - "id,password_hash\n7,k7Q2x9Z4<24 alnum>"

- id: secret.password-in-rows
  title: Generated password in a database's rows
  reference: *owasp
  dated: 2027-01
  fallback: true
  passesIn: [use, loopback, web-loopback]
  heads: tuple
  regex: '[(\[,] ?["`]?({{column-name}})["`]?(?:,[\w"`, ]{1,400})?(?:\)\s{1,8}(?i:values)|\],\s{0,8}"rows")'
  sample: "{{example-value}}|{{counted-out}}"
  match:
    - "INSERT INTO clients (id, name, client_secret) VALUES (1, 'a, b', 'k7Q2x9Z4<16 alnum>');"
    - '{"columns":["id","api_key"],"rows":[[1,null],[2,"4f7a2c9e<24 hex>"]]}'
  ignore:
    - "INSERT INTO users (id, password) VALUES ('k7Q2x9Z4<16 alnum>', '$2b$12$<53 alnum>');"

- id: secret.setting
  title: Generated value under a secret's name
  reference: *owasp
  dated: 2027-01
  fallback: true
  passesIn: [use, loopback, web-loopback]
  heads: setting
  regex:
    - "(?i)(pass(?:word|wd|phrase)|pwd|[_.]pw\\b|(?:[_.-]|require|store|key|db)pass\\b)"
    - "(?i)(secret|credentials?|authorization|masterauth|authtok|pepper|\\bpsk)"
    - "(?i)\\b(pass) ?[=:]"
    - |-
      (?i)((?:api|access|secret|private|signing[_.-]|encryption|decryption|validation|deterministic|master|fernet|jwt|hmac|aes|
      license|shared|auth|admin|(?:service|subscription|integration|routing)[_-]|unseal|nonce|logged_in)[ _.-]?key)
    - |-
      (?i)((?:api|access|auth|authentication|refresh|bearer|private|bot|admin|root|master|service|vault|deploy|repo|
      registration[_-]|runner|agent|tunnel|personal|secret)[_.-]?token|--token)
    - "(?i)((?:hash|nonce|auth|derivation|logged_in)_salt|erlang_?cookie)"
  unless: "{{test-chain-key}}|{{stock-login}}"
  sample: "EXAMPLE|{{rfc-example}}|{{counted-out}}|mF_9\\.B5f"
  match:
    - 'key = os.getenv("API_KEY", "k7Q2x9Z4<24 alnum>")'
    - "const secret = process.env.JWT_SECRET || '4f7a2c9e<56 hex>';"
    - 'var jwtSecret = []byte("k7Q2x9Z4<32 alnum>")'
    - 'const API_KEY: &str = "k7Q2x9Z4<24 alnum>";'
    - "variable \"db_password\" {\n  type    = string\n  default = \"k7Q2x9Z4<12 alnum>\"\n}"
    - '"db_password": {"value": "k7Q2x9Z4<12 alnum>", "sensitive": true}'
    - '<property name="password" value="k7Q2x9Z4<12 alnum>"/>'
    - "<key>ClientSecret</key>\n<string>k7Q2x9Z4<24 alnum></string>"
    - "client_secret: >-\n  k7Q2x9Z4<24 alnum>"
    - "  password: k7]Q2<x9(Z4<8 alnum>"
    - "SECRET_KEY=k7(q2x9&z4<20 lower>#=!<18 lower>"
    - 'proxy_set_header X-Api-Key "k7Q2x9Z4<24 alnum>";'
    - "smtp:\n  pass: k7Q2x9Z4<8 alnum>"
    - "maps.api.key=4f7a2c9e<24 hex>"
    - "app.use(session({ secret: '4f7a2c9e<56 hex>' }))"
    - '<add key="SmtpPassword" value="k7Q2x9Z4<12 alnum>" />'
    - '["redis-server", "--requirepass", "k7Q2x9Z4<24 alnum>"]'
    - "ENV API_TOKEN k7Q2x9Z4<32 alnum>"
  ignore:
    - "password = getS3KmsKeyV2"
    - "def load(private_key: ed25519.Ed25519PrivateKey,"
    - "auth = `${user}:${password}`).toString('base64')}`"
    - 'bcrypt.compare(password, "k7Q2x9Z4<24 alnum>")'
    - '"7","reset_password","k7Q2x9Z4<12 alnum>"'
    - '{"type": "password", "id": "k7Q2x9Z4<12 alnum>"}'
    - "All tests pass: <40 hex>"
    - "Update credentials: <40 hex>"
    - "--- PASS: TestE2EK8sV1Beta1 (0.01s)"
    - "  secret: Secret<Vec<u8>>,\n  secret: k8s.V1Secret;\n\tCredentials *v1alpha1.S3Creds"
    - "password = row[3]||row[4];\nsecret = b64d(s1)[:32]\nprivateKey: secp256k1PrivKey"
    - "imagePullSecret: regcred-5f7d8c9b6d"
    - '{"accountKey": "4f7a2c9e<24 hex>", "authorization": "iauth_1k7Q2x9Z4<14 alnum>"}'
    - "https://meet.example/j/123?from=addon&amp;pwd=k7Q2x9Z4<24 alnum>"
    - "secret_id: k7Q2x9Z4<24 alnum>"
    - "checksum/secret: <64 hex>"
    - 'secret: "arn:aws:secretsmanager:eu-west-1:<12 digits>:secret:db-<6 alnum>"'
    - "password:\n  user: k7Q2x9Z4<12 alnum>"

- id: secret.kubernetes-secret
  title: Generated value in a Kubernetes Secret
  reference: https://kubernetes.io/docs/concepts/configuration/secret/
  dated: 2027-01
  fallback: true
  passesIn: [use, loopback, web-loopback]
  heads: manifest
  regex: '\b(kind"?: ?"?Secret)\b'
  match: ["apiVersion: v1\nkind: Secret\nstringData:\n  user: app\n  signer: k7Q2x9Z4<24 alnum>"]
  ignore:
    - "apiVersion: v1\nkind: Secret\nmetadata:\n  uid: k7Q2x9Z4<24 alnum>\ndata:\n  user: YWRtaW5pc3RyYXRvcg=="

- id: secret.login-in-code
  title: Generated password in a login or a store's answer
  reference: *owasp
  dated: 2027-01
  fallback: true
  passesIn: [use, loopback, web-loopback]
  verify: random
  regex:
    - |-
      (?:\bauth=\(|\.login\(|BasicAuth\(|NetworkCredential\(|(?:getConnection|mysqli|mysqli_connect|new PDO)\([^,\n]{1,160}, ?)
      [^,\n()]{1,80}, ?["']([!#-&(-~]{12,128})["']
    - ':([!#-&(-9;-?A-~]{12,128})@(?:tcp|unix)\('
    - '(?:oracle:thin:\w{1,64}/|NEO4J_AUTH\W{1,4}neo4j/|stats auth \w{1,64}:)([!#-&(-?A-\[\]-~]{12,128})'
    - "IDENTIFIED (?:WITH \\w{1,32} )?BY '([!-&(-\\[\\]-~]{12,128})'"
    - '(?i:jwt)\w{0,8}"?(?:: ?\{?\s{0,16}"?|:|__)(?i:key)"?(?:: ?|=)["'']?{{token-value}}'
    - 'echo ["'']?(?:\w{1,32}:)?([!#-&(-{}~]{12,128})["'']? ?\|[^\n|;&]{0,120}(?:chpasswd|--password-stdin)'
    # In Terraform's state, and in Azure Key Vault's answer.
    - '(?:"random_password"[\s\S]{1,900}?"result"|vault\.azure\.net/secrets/[\s\S]{1,600}?"value"): ?"([!#-~]{12,128})"'
    - '\bjwt\.(?:sign|verify|encode|decode)\([^\n]{1,160}?, ["'']([!#-&(-~]{16,128})["'']'
    - '^[ \t]{0,16}(?:token ?= ?["''])([!#-&(-\[\]-~]{12,128})'
    - '^_auth ?= ?"?([A-Za-z0-9+/]{16,512}={0,2})'
    - "(?i:(?:primary|secondary)_?key){{assign}}([A-Za-z0-9+/]{43}=|[A-Za-z0-9+/]{86}==)"
  match:
    - 'requests.get(url, auth=("svc", "k7Q2x9Z4<12 alnum>"))'
    - 'DriverManager.getConnection(url, "shop", "k7Q2x9Z4<12 alnum>")'
    - "CREATE USER app IDENTIFIED BY 'k7Q2x9Z4<12 alnum>';"
    - '{"Jwt": {"Key": "k7Q2x9Z4<24 alnum>"}}'
    - "shop:k7Q2x9Z4<12 alnum>@tcp(db.example:3306)/shop"
    - "echo 'deploy:k7Q2x9Z4<8 alnum>' | chpasswd"
  ignore:
    - 'server.login("ann", "your-app-password")'
    - "root:${DB_PASSWORD}@tcp(db:3306)/shop"
    - "https://git.example/neo4j/neo4j/commit/<40 hex>"
