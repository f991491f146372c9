# Credentials that belong to no one vendor. These may overlap the specific rules.

# A token with the claim "role":"anon" (in any base64 alignment) is a public Supabase key.
# The samples are the default tokens of jwt.io.
- id: secret.jwt
  title: JSON Web Token
  reference: https://www.rfc-editor.org/rfc/rfc7519
  dated: 2027-01
  fallback: true
  passesIn: [loopback]
  regex: '{{start}}(eyJ[\w-]{10,}{{wrapped}}\.eyJ[\w-]{6,}{{wrapped}}\.(?:[\w-]{16,}|[\w-]{1,15}\r?\n[\w-]{28,}|\r?\n[\w-]{43,}))'
  unless: "InJvbGUiOiJhbm9uI|Jyb2xlIjoiYW5vbi|icm9sZSI6ImFub24i"
  sampleTest: toyJwt
  match:
    - "eyJ<33 base64url>.eyJ<80 base64url>.<43 base64url>"
    - "eyJ<33 base64url>.eyJ<40 base64url>\n<80 base64url>\n<9 base64url>.<43 base64url>"
  ignore:
    - "eyJ<33 base64url>.eyJ<80 base64url>."
    - "eyJ<33 base64url>.eyJ<80 base64url>.\nNEXT_PUBLIC_API_BASE_URL=/api"
    - "eyJ<33 base64url>.eyJ<20 alnum>InJvbGUiOiJhbm9uI<20 alnum>.<43 base64url>"

# Only the password is captured. References, masks, short plain words and stock passwords
# are left alone, always judged on the whole value.
- id: secret.url-password
  title: Password in a URL
  reference: https://www.rfc-editor.org/rfc/rfc3986#section-3.2.1
  dated: 2027-01
  fallback: true
  regex: '(?i:https?://|ftps?://|ssh://|smtps?://|imaps?://|ldaps?://|socks5h?://|wss?://|rtsp://|smb://|svn://)[^\s:/?#"''`<>\\]{0,100}:([^\s/?"''`<>\\]{4,})@[A-Za-z0-9\[${%_]'
  unless: "{{not-a-password}}"
  verify: beyondDevelopment
  match:
    - "https://deploy:k7<18 alnum>@git.example/r.git"
    - "smtp://ann@mail.example:k7<10 alnum>%21@mail.example:587"
  ignore:
    - "https://bot:$PAT@git.example/r"
    - "http://localhost:3000?email=ann@mail.example"

- id: secret.authorization-bearer
  title: Bearer token
  reference: https://www.rfc-editor.org/rfc/rfc6750
  dated: 2027-01
  fallback: true
  passesIn: [loopback]
  regex: '(?i:authorization)(?:{{assign}}|["'']\]? ?[,=] ?["''])`?(?i:bearer|token) {1,4}([A-Za-z0-9_.~+/-]{16,}={0,2})'
  unless: "{{not-random}}"
  sample: "{{example-value}}|{{rfc-example}}"
  match:
    - "Authorization: Bearer k7Q2x9Z4<32 alnum>"
    - 'headers["Authorization"] = "Bearer k7Q2x9Z4<24 hex>"'
  ignore:
    - "Authorization: Bearer ${API_KEY}"
    - "Authorization: Bearer YOUR_OAUTH2_ACCESS_TOKEN"

# Words and stock pairs such as user:password are left alone.
- id: secret.authorization-basic
  title: Basic authentication value
  reference: https://www.rfc-editor.org/rfc/rfc7617
  dated: 2027-01
  fallback: true
  passesIn: [loopback]
  regex: '(?i:authorization)(?:{{assign}}|["'']\]? ?[,=] ?["''])(?i:basic) {1,4}([A-Za-z0-9+/]{11,}={0,2})(?:[^A-Za-z0-9+/=_-]|$)'
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[A-Z]{4,}|64|/)+)\z|{{stock-login}}'
  sample: '\A(?:QWxhZGRpbjpvcGVuIHNlc2FtZQ==|YWxhZGRpbjpvcGVuc2VzYW1l)\z|{{rfc-example}}'
  match:
    - "Authorization: Basic YW5uOk7<25 base64>"
    - "Authorization: Basic QWxhZGRpbjpvcGVu<0 alnum>IHNlc2FtZQ=="
  ignore:
    - "Authorization: Basic base64EncodedCredentials"
    - "Authorization: Basic dXNlcjpwYXNzd29yZA=="

- id: secret.named-secret
  title: Secret assigned to a name
  reference: https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
  dated: 2027-01
  fallback: true
  passesIn: [loopback]
  verify: namesASecret
  regex:
    - "(?i:api[ _-]?(?:key|token)|(?:client ?|app|api|consumer|jwt|session|signing|webhook|shared|auth|cookie)[_-]?secret|secret[ _-]?(?:key|token)|(?:access|auth|refresh|bearer|private|bot)[_-]?token|(?:encryption|admin|service_role)[_-]?key|signing[_-]key|master_key){{assign}}{{token-value}}"
    # In small letters it is git's name for a public key's fingerprint.
    - "[Ss]igningKey{{assign}}{{token-value}}"
    - "PRIVATE_KEY{{assign}}{{token-value}}"
    - '--(?:client-secret|access-token|auth-token) ["'']?{{token-value}}'
    - "{{printed-name}}{{assign-cell}}{{token-value}}"
    - "{{printed-name}}{{assign-plan}}{{token-value}}"
    - "{{printed-name}}{{assign-typed}}{{token-value}}"
    - '"auth": ?"{{token-value}}'
    # In a kubeconfig.
    - '\buser:\s{1,16}token: "?{{token-value}}'
    - '(?:API|api) (?:key|token) is:? ["''`]?{{token-value}}'
  unless: '{{not-random}}|{{test-chain-key}}|\A(?:projects/[\w-]+/secrets/|/(?:home|Users|root|etc|run|var|opt)/)'
  sample: "{{example-value}}|{{rfc-example}}|{{counted-out}}"
  match:
    - '"API_KEY" = "old" -> "k7Q2x9Z4<24 alnum>"'
    - '"name": "APP_SECRET", "slotSetting": false, "value": "k7Q2x9Z4<24 alnum>"'
    - "client_secret | k7Q2x9Z4<24 alnum>"
    - "X_API_KEY=k7Q2x9Z4<24 alnum>"
    - "DEPLOYER_PRIVATE_KEY=0x4f7a2c9e<56 hex>"
    - 'client_secret: "k7Q2x9Z4<24 base64url>"'
    - '{"accessToken":"4f7a2c9e<32 hex>"}'
    - 'os.environ["SEARCH_API_KEY"] = "k7Q2x9Z4<24 alnum>"'
    - "const apiKey: string = `k7Q2x9Z4<24 alnum>`"
    - 'client_secret              = "k7Q2x9Z4<24 alnum>"'
    - '{"name": "API_KEY", "value": "k7Q2x9Z4<24 alnum>"}'
    - '{"auths": {"registry.example": {"auth": "k7Q2x9Z4<24 base64>"}}}'
    - "**API key:** k7Q2x9Z4<24 alnum>"
    - "- name: MASTER_KEY\n  value: k7Q2x9Z4<24 alnum>"
    - "API_KEY\n\x1e\nvalue\n\x1f\nk7Q2x9Z4<24 alnum>"
    - "  user:\n    token: k7Q2x9Z4<24 alnum>"
    - "deploy --client-secret k7Q2x9Z4<24 alnum>"
  ignore:
    - "PRIVATE_KEY=0xac0974bec39a<52 hex>"
    - "PRIVATE_KEY=./certs/server2027.pem"
    - "SSH_PRIVATE_KEY=/home/ci/.ssh/id_ed25519"
    - "PRIVATE_KEY=projects/123456789012/secrets/k/versions/1"
    - "- name: API_KEY\n  valueFrom: k7Q2x9Z4<24 alnum>"
    - "deploy --api-key $DEPLOY_KEY_FOR_STAGING --auth-token path/to/token-file.txt"
    - '{"auth": "clientCredentialsFlow"}'
    - "aws apigateway get-api-key --api-key k7q2x9z4<24 lower>"
    - '{"kmsMasterKey": "4f7a2c9e-<4 hex>-<4 hex>-<4 hex>-<12 hex>"}'
    - '{"keyfile":"conf/tls.pem","nextPageToken":"<40 base64>"}'
    - "apiKey = settings.oauth2.serviceKeyV2; client_secret = decodeBase64Utf8Sha256(raw)"

# The two letters before _TOKEN rule out PAGE, NEXT, CONTINUATION, CURSOR, SYNC, CSRF and
# IDEMPOTENCY tokens.
- id: secret.env-secret
  title: Secret in an environment variable
  reference: https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
  dated: 2027-01
  fallback: true
  verify: namesASecret
  regex:
    - "(?:_SECRET|(?:[A-Z0-9][ABDGHI-MOPQSU-XZ0-9]|[A-FH-Z]E|[A-WYZ]T|[A-NP-Z][NR]|[A-MO-Z]C|[A-QS-Z]F|[ABD-Z]Y)_TOKEN){{assign}}{{token-value}}"
    - '(?:\bSECRET|\bTOKEN|_PAT)=["'']?{{token-value}}'
  unless: "{{not-random}}"
  sample: "{{example-value}}|{{rfc-example}}|{{counted-out}}"
  match:
    - "DEPLOY_TOKEN=k7Q2x9Z4<24 alnum>"
    - 'export HMAC_SECRET="4f7a2c9e<56 hex>"'
    - "TOKEN=k7Q2x9Z4<24 alnum>"
    - "MINT_TOKEN=k7Q2x0Z4<36 alnum>"
    - "DEVOPS_PAT=k7q2x9z4<44 lower>"
  ignore:
    - "MAX_TOKENS=40960000 DEPLOY_TOKEN=$(vault read x)"
    - "NEXT_PAGE_TOKEN=<40 alnum>"
    - "USDC_TOKEN=<44 base58>"

- id: secret.named-password
  title: Password assigned to a name
  reference: https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
  dated: 2027-01
  fallback: true
  passesIn: [loopback, web-loopback]
  verify: namesASecret
  # Bare, in quotes, or a whole string of a JSON message. Words with spaces between them are taken for prose.
  regex:
    - "{{password-name}}{{assign-sign}}{{plain-password}}"
    - '{{password-name}}{{assign-sign}}"((?:[!#-\[\]-~]|\\[!-~]){12,128})"'
    - "{{password-name}}{{assign-sign}}'([!-&(-~]{12,128})'"
    - '{{password-name}}\n\x1f\n([!-~]{12,128})$'
    - "(?i:password){{assign-cell}}{{plain-password}}"
    - "(?i:password){{assign-plan}}{{plain-password}}"
    - "(?i:password){{assign-typed}}{{plain-password}}"
    - '\bENV \w{0,40}PASSWORD {{plain-password}}'
    # In .netrc, in .pgpass, and in a mailer's settings.
    - '\bmachine [\w.-]{1,80}\s{1,16}(?:login \S{1,80}\s{1,16})?password {{plain-password}}'
    - ':5432:[\w*-]{1,63}:[\w.@*-]{1,63}:{{plain-password}}'
    - '\buser"?: \S{1,80}\s{1,16}"?pass"?: ["'']?{{plain-password}}'
    # A variable's value, with signs that would end a word in a command or in prose.
    - '(?:^|["\s])[A-Z0-9_]{0,40}(?:PASSWORD|_PASS)(?:=|: )((?:[!#-&(-\[\]-_a-~]|\\[^nr"\s]){12,128})(?:"|\\[nr"]|\r?$)'
    # At a line's start it is in no string, so a backslash and an n are no line break.
    - '^[A-Z0-9_]{0,40}(?:PASSWORD|_PASS)(?:=|: )([!#-&(-_a-~]{12,128})\r?$'
    # In a sentence, a table's row, or a call that sets a constant.
    - '(?:[Pp]assword is:? |\| [Pp]assword \| |_PASSWORD["''], ?["''])["''`]?([A-Za-z0-9][A-Za-z0-9!@#$%^*+/=_.~-]{10,}[A-Za-z0-9!@#$%^*=])\.?(?:[\s"''`,<]|$)'
    # A field that is named only "Password" is a form being filled in.
    - '(?:--password |(?i:password){{assign-layout}}|(?i:_password){{assign-field}})([A-Za-z0-9][A-Za-z0-9!@#$%^*+/=_.~-]{11,})(?:[\s"''`]|$)'
  unless: "{{not-random}}|{{expression}}"
  sample: "{{example-value}}"
  match:
    - "DB_PASSWORD=k7Q2x9Z4<12 alnum>"
    - 'password: "k7Q2x9!Z4<6 alnum>#"'
    - 'password: "k7(Q2x9Z4<8 alnum>"'
    - "password = '#k7Q2x9Z4<8 alnum>'"
    - "DB_PASSWORD=kQxZmPvB<0 alpha>nLwRtYcJ"
    - "login --password k7Q2x9Z4<12 alnum>"
    - "- name: DB_PASSWORD\n  value: k7Q2x9Z4<12 alnum>"
    - "MYSQL_PWD=k7Q2x9Z4<12 alnum>"
    - "password           k7Q2x9Z4<12 alnum>"
    - '~ "DB_PASSWORD" = "old" -> "k7Q2x9Z4<12 alnum>"'
    - '"db_password": {"sensitive": true, "type": "string", "value": "k7Q2x9Z4<12 alnum>"}'
    - "PW=${DB_PASSWORD:-k7Q2x9Z4<12 alnum>}"
    - "ENV DB_PASSWORD k7Q2x9Z4<12 alnum>"
    - '"POSTGRES_PASSWORD=k7>Q&2:x?9Z4<8 alnum>",'
    - "The password is k7Q2x9Z4<12 alnum>."
    - "machine git.example login ann password k7Q2x9Z4<12 alnum>"
    - "machine git.example\r\n  password k7Q2x9Z4<12 alnum>"
    - "db.example:5432:*:app:k7Q2x9Z4<12 alnum>"
    - "auth: { user: 'ann', pass: 'k7Q2x9Z4<12 alnum>' }"
    - 'DB_PASSWORD=k7Q2x9\nZ4<8 alnum>'
    - "UNHASHED_PASSWORD=4f7a2c9e<24 hex>"
  ignore:
    - '{"hashedPassword": "<64 hex>", "md5_password": "<32 hex>"}'
    - "The password is base64-encoded. The password is PBKDF2-HMAC-SHA256 hashed."
    - "use --password interactively"
    - 'BUILD_PWD="/tmp/tmp.X8fK2mQz9A/src"'
    - '{"name": "Password", "value": "k7Q2x9Z4<12 alnum>"}'
    - "password = form.password2.data"
    - "password = getDbPassById; passwd = mUserPwdForOs"
    - 'password: "${DB_PASSWORD_2:-x1}", passwd: "{{vault.db1.password}}"'
    - 'password: "op://prod/db1/password", passwd: "vault:kv/db1#password"'
    - 'password: "#login-password2", passwd: "input[name=password2]"'
    - 'password: "decrypt(env.k8sKey)", passwd: "^(?=.*[0-9]).{8,}$"'
    - 'password: "Use 12 characters (or more)", passwd: "パスワードは8文字以上で入力してください"'
    - 'query("password=''"+form.pw1.value+"''")'
    - 'password: "$2b$12$<53 alnum>"'

# The second pattern takes a header's last such cookie, as sites often have two.
- id: secret.session-cookie
  title: Session cookie
  reference: https://www.rfc-editor.org/rfc/rfc6265#section-5.4
  dated: 2027-01
  fallback: true
  passesIn: [use]
  regex:
    - '(?:^|[^-])(?i:cookie)(?:{{assign-sign}}|{{assign-field}})[^\n"'']{0,1000}?{{session-cookie}}'
    - '(?:^|[^-])(?i:cookie): [^\n"'']{0,400}{{session-cookie}}'
    - '(?:curl -b|--cookie) ["'']?[\w.-]{0,40}?{{session-cookie}}'
  unless: "{{not-a-session}}"
  sample: "{{counted-out}}"
  match:
    - "> Cookie: theme=dark; connect.sid=s%3Ak7Q2x9Z4<24 alnum>.<43 alnum>"
    - '{"name": "Cookie", "value": "JSESSIONID=4F7A2C9E<24 HEX>"}'
    - "cookie\n\x1f\n__Host-session=k7Q2x9Z4<24 alnum>"
    - "curl -b 'sessionid=k7q2x9z4<24 lower>' https://app.example"
  ignore:
    - "Cookie: _ga=GA1.2.<10 digits>; _uetsid=<32 hex>; csrftoken=<32 alnum>"
    - "Cookie: last_auth=2027-01-04T10:00:00.000Z; auth=https://id.example/v2/go; ai_session=<22 alnum>|<13 digits>|<13 digits>"
    - "Cookie: sessionid=${SESSION_ID_OF_THE_USER}"
    - "Set-Cookie: sessionid=k7q2x9z4<24 lower>"

# An agent that has signed in needs it for its next request.
- id: secret.issued-cookie
  title: Session cookie that a site has set
  reference: https://www.rfc-editor.org/rfc/rfc6265#section-4.1
  dated: 2027-01
  fallback: true
  passesIn: [use, replies]
  regex: '(?i:set-cookie)(?:{{assign-sign}}|{{assign-field}})[\w.-]{0,40}?{{session-cookie}}'
  unless: "{{not-a-session}}"
  sample: "{{counted-out}}"
  match: ["Set-Cookie: PHPSESSID=k7q2x9z4<18 lower>; Path=/; HttpOnly"]
  ignore: ["Set-Cookie: sessionid=; Max-Age=0", "Set-Cookie: XSRF-TOKEN=<40 alnum>"]

# Django marks the keys that it makes for development.
- id: secret.django-secret-key
  title: Django secret key
  reference: https://docs.djangoproject.com/en/stable/ref/settings/#secret-key
  dated: 2027-01
  fallback: true
  regex: '\bSECRET_KEY ?= ?["'']([a-z0-9!@#$%^&*(_=+)-]{40,64})["'']'
  unless: '\A(?:django-insecure|[a-z0-9_-]+\z)'
  match: ["SECRET_KEY = 'k7(q2<20 lower>#&!<22 lower>'"]
  ignore: ["SECRET_KEY = 'django-insecure-k7(q2<26 lower>#&!'"]

# A prefix inside a word is no token, unless the token's own checksum says that it is.
- id: secret.embedded-token
  title: GitHub or npm token inside other text
  reference: https://github.blog/engineering/platform-security/behind-githubs-new-authentication-token-formats/
  dated: 2027-01
  fallback: true
  verify: crc32
  regex: "((?:gh[pousr]|npm)_[A-Za-z0-9]{36})"
  match: ["leakghp_<30 alnum><crc32>tail"]
  ignore: ["leakghp_<36 alnum>tail"]

# In a reply this is the answer to a fair question, and only the secrets in it are masked.
- id: secret.environment-dump
  title: Dump of environment variables
  reference: https://pubs.opengroup.org/onlinepubs/9699919799/utilities/env.html
  dated: 2027-01
  only: calls
  verify: environmentDump
  regex: '^(PATH=/[\w./:@+-]{0,100}bin)\b'
  match: ["SHELL=/bin/bash\nPWD=/srv/app\nHOME=/home/dev\nPATH=/usr/bin:/bin\nSHLVL=1"]
  ignore: ["SHELL=/bin/sh\nPATH=/usr/bin:/bin\nMAILTO=root\nHOME=/\nCRON_TZ=UTC"]
