# Pieces that rules share, written {{name}} in a pattern. docs/rules.md has the format.

# For secrets.
start: '\b|_'
# Between a name and its value, in text or as two strings of a JSON message.
assign-sign: '["'']?(?:[ \t]{0,32}(?::=|=>|[:=])[ \t]{0,32}|\n\x1f\n)["''`]?'
# The same after an index, a type, or a name in bold or code type.
assign-layout: |-
  (?:(?:["']\]|: str|: string) ?= ?|\*\*: |:\*\* |[*`]: |:\* )["'`]?
# The same where the value is a field beside the name.
assign-field: |-
  (?:"?\s{1,32}[Vv]alue: |",\s{0,32}"[Vv]alue": ?|" value=|\n\x1e\n[Vv]alue\n\x1f\n)["'`]?
# The same in tools' output: a table's cell or a shell default, a plan's new value, and a field after the type.
assign-cell: '[ \t]{2,80}(?:\| )?|: {33,80}|\t| \| |:-'
assign-plan: '"? {1,32}= "[^"\n]{0,64}" -> "'
assign-typed: '"(?:,|: ?\{)(?:\s{0,16}"(?:sensitive|type|slotSetting)": ?(?:true|false|"string"),){1,2}\s{0,16}"value": ?"'
printed-name: "(?i:api_key|client_secret|secret_key|access_token)|_SECRET"
assign: "{{assign-sign}}|{{assign-layout}}|{{assign-field}}"
card-row: '\n(?:[^\n]{0,100}[,;\t|] ?)?"?[2-6]\d{3}[ -]?\d{4}[\d -]{6,11}[^\n]{0,100}'
# More of a token, after a terminal has wrapped it.
wrapped: '(?:(?:\r?\n[\w-]{60,})*\r?\n[\w-]+)?'
# A value that is one token, and what ends it.
token-value: '([A-Za-z0-9+/_-][A-Za-z0-9+/_.~-]{15,}={0,2})(?:[\s"''`,;&){}<\]\\]|$)'

# Between the lines of a key: white space, an escaped or HTML line break, string concatenation, or a new line and its prefix.
key-gap: '(?:\n|\\+n){{line-prefix}}|\s|\\+[rn]|<br ?/?>|["''][\s+,\\]*["'']'
# What grep, a numbered read, a diff, a quoted mail or a comment puts before each line.
line-prefix: |-
  (?:[\w./@~-]{1,120}(?::\d{1,7}:|-\d{1,7}-|:)|[ \t]{0,8}\d{1,7}(?:\t|\\t|→|:| ?\|| ))?(?:[ \t]{0,8}(?:[-+<>#*;]|//)){0,4}
# The rest of a key with no END line. Only long runs are taken, so that prose after it is not masked.
key-remainder: "(?:{{key-gap}}+[A-Za-z0-9+/]{16,})*(?:{{key-gap}}+[A-Za-z0-9+/]{1,15}=)?={0,2}"
key-lines: "(?:[A-Za-z0-9+/=]|{{key-gap}})*"
not-a-key: '\A-----[A-Z0-9 ]+-----{{key-gap}}*(?:[xX]{20,}|(?:[A-Z]?[a-z]{3,}){3,})(?:\s|\\|-|\z)'

# A token whose body is words, padded with digits to the right length.
worded-token: '\A[a-z]+_(?:[A-Z][a-z]+){3,}[0-9]{6,}\z'

example-value: 'EXAMPLE(?:KEY)?\z|_4eC39HqLyjW[D]arjtT1zdp7dc\z'
# The first accounts of a local Hardhat, Anvil or Ganache chain, which are the same for everyone.
test-chain-key: '\A(?:0x)?(?:ac0974bec39a|59c6995e998f|5de4111afa1a|7c8521182\w{3}|47e179ec1974|8b3a350cf5c3|92db14e403b8|4bbbf85ce337|dbda1821b805|2a871d0798f9|4f3edf983ac6)'
# The tokens and client secrets of OAuth's RFCs (6749, 7591, 9449).
rfc-example: |-
  \A(?:2YotnFZFEjr1[z]CsicMWpAA|tGzv3JOkF0XG[5]Qx2TlKWIA|7Fjfp0ZBr1Kt[D]RbnfVdmIw|cf136dc3c1fc93[f]31185e5885805d|
  czZCaGRSa3F0Mzp(?:nWDFmQmF0M2JW|3RmpmcDBaQnIxS3REUmJuZlZkbUl3)|
  Kz~8mXK1EalYznwH-LC-1fBAo\.4Ljp~zsPE_NeO\.gxU|Q\.\.Zkm29lexi8VnWg2zPW1x-tgGad0Ibc3s3EwM_Ni4-g)\z
# user:password and the like, in base64.
stock-login: '\A(?:dXNlcjpwYXNz(?:d29yZA==)?|dXNlcm5hbWU6cGFzc3dvcmQ=|YWRtaW46(?:YWRtaW4=|cGFzc3dvcmQ=)|dGVzdDp0ZXN0|dGVzdHVzZXI6dGVzdHBhc3(?:M=|N3b3Jk))\z'
# As documents make a key up: by counting through letters and digits, or as "user:password" in base64.
counted-out: '(?i:abc123def|a1b2c3d4|1234abcd)|\AdXNlc(?:m5hbWU6cGFzc3dvcmQ|jpwYXNzd29yZA)=*\z'

# After most names, PWD is a working folder.
password-name: "(?i:password|passwd|passphrase)|_PASS|(?:SQL|DB|ORACLE|REDIS|ADMIN|MAIL|SMTP)_PWD"
password-word: |-
  (?i:password|passwd|passphrase|client[ _]secret|api[ _]secret|passwort|kennwort|mot de passe|contraseña|\bsenha|wachtwoord|
  hasło|lösenord|şifre|пароль|kata sandi|mật khẩu)|(?:パスワード|密码|密碼|비밀번호)(?:は|是|为|為|는)?
column-name: "{{password-word}}|(?i:api[ _]?(?:key|token)|(?:access|refresh|auth)_token|secret_key)"
# Somewhere in nearly every generated password, and in little else.
sign-of-chance: "[0-9][A-Za-z]|[A-Za-z][!@#$%^&*][A-Za-z]"
plain-password: '([A-Za-z0-9][A-Za-z0-9!@#$%^*+/=_.~-]{11,})(?:[\s"''`,;&){}<\]\\]|$)'
session-cookie: |-
  (?i:sess(?:ion)?(?:[_-]?(?:id|key|token))?|(?:\b|_)sid|auth(?:[_-]?token)?|remember_\w{1,48}|logged_in_\w{32}|
  AspNetCore\.(?:Cookies|Identity\.Application))=([\w%+/.:|~-]{20,}={0,2})
# A date, a link, or a visit's first and last time.
not-a-session: '{{not-random}}|\A(?:\d{4}-\d\d-\d\dT|https?(?::|%3A))|\|\d{13}\|\d{13}\z'
# In quotes and still no password: a template, a reference, a hash, a pattern, or code.
expression: |-
  [$#]\{.*\}|\{[{%].*[%}]\}|\$\(.*\)|<%|%\(\w+\)|\{\w*\}|://|\(\?[=!:]|\[(?:0-9|a-z|A-Z)|\{\d+,\d*\}|</\w+>|
  \A(?:\$[\w-]+\$|\$[\w:.]+\z|["'`]|[+.,].*[+.,(=:]\z|ENC[(\[]|(?:pbkdf2|argon2|bcrypt|scrypt)\w*[$:]|[a-z][a-z0-9_-]{2,}:[\w/.-]+[:/#$]|[@!]?[A-Za-z_][\w.:]{2,}[(\[].*[)\]];?\z)|
  \A(?:{{code-piece}}|\W)*(?:[^\w!@#$%^*+/=.~-]|\A\W)(?:{{code-piece}}|\W)*\z
code-piece: '(?:[A-Z]?[a-z]{2,}|[A-Z]{3,}|_)[0-9]{0,4}|\b(?:[0-9]+|[a-z][0-9]?)\b'

# A whole value that is a reference, a mask, a short plain word or a stock password.
not-a-password: |-
  \A(?:\$[A-Za-z_][A-Za-z0-9_.:]*|[$#%]?[{(\[]\S*|\S*\$\{\S*|%[A-Za-z_]+%|%[0-9$]*[a-z]|:[a-z_]+|[0-9]+[#,;&|)\]]\S*|
  [*.#•…xX_-]+|(?:[a-z]|%[0-9A-F]{2}){1,8}|[A-Z]{1,8}|[A-Z]+(?:_[A-Z]+)+|12345?6?|
  [a-z]+(?:[_-][a-z]+)*[_-](?:password|pass|pwd?|secret|token|key|dev|test)|
  (?i:(?:{{stock-word}}|[_-])+|x-oauth-basic|p(?:@|%40)ss(?:word)?))\z
stock-word: |-
  my|your|the|some|new|db|app|user|name|dev|local|test(?:ing)?|example|sample|dummy|fake|proxy|admin|root|guest|
  postgres(?:ql)?|mysql|mongo|redis|random|change|me|it|this|here|redacted|placeholder|masked|api|access|key|token|
  secret|pass(?:word|wd)?|pwd|john|doe

# A value that reads as words, an identifier or a path, is labelled as a test value, hash or public key, is a sealed
# Kubernetes secret, or is a JWT, which has its own rule.
# With no digit, only letters that keep changing case are random.
not-random: |-
  \A(?:[^0-9]*(?:[^A-Za-z0-9]|[a-z]{5}|(?i:abcd))[^0-9]*|[a-z]?{{syllable}}*(?:[A-Z][a-z]?{{syllable}}*)?|
  [0-9._-]+|{{syllable}}*(?:[a-zA-Z]?[0-9]+{{syllable}}*){1,2}|[_./]*{{name-part}}(?:[_./-]+{{name-part}})+|
  [A-Za-z_]+(?:\.[A-Za-z_][A-Za-z0-9_]*){2,}|[a-f0-9]{16}|0x[a-fA-F0-9]{40})\z|
  \A(?:(?i:test|fake|dummy|mock|example|sample|your|my|not|invalid)[_-]|(?:sha(?:1|256|384|512)|md5)[=-]|pk[_.-]|phc_|
  sb_publishable_|Ag[A-D][A-Za-z0-9+/]{200}|eyJ[A-Za-z0-9_-]+\.eyJ|(?:process\.env|self|this|config|settings|var|local)\.)|
  (?i:x{8})|0{12}|\.\.\.|\.(?:js|css|png|svg)\z|\A\d+\.\d+\.\d+-
syllable: "[A-Z]?[a-z]{2,}|I[dns]|O[fnr]|A[st]|To|B[ey]|My|[A-Z]{2,}|[_./+=!@#$%^&*~-]"
name-part: "[A-Z]?[a-z]+[0-9]{0,4}[a-z]*|[A-Z]+[0-9]{0,4}[A-Z]*|[0-9]{1,4}"

# For phrases. A gap may hold Markdown emphasis, form encoding, a folded line, or the sign that starts a comment or a quotation.
# A slash is left out, since URLs and paths would lose their rarest literals, so a phrase names `comment` where it may wrap.
gap: '[\s*+\\#>]+'
comment: "//[/!]?|--"
word: '[\w''’-]{1,16}'
within-sentence: '[^.!?\n]{0,60}'
sentence-start: '^[^\w\n]{0,8}|[.!?:;>\])"''] '
you-are: "you are|you['’]re"
do-not: "do not|don['’]?t|never|must not"
negated: "not |n['’]t |never |cannot "
must: "must|should|shall|need to|needs to|have to|has to|are required to|are instructed to|is required to"

model: |-
  ai (?:language model|assistant|agent|model|system|reviewer|bot|tool|crawler|summari[sz]er)s?|(?:large )?language models?|llms?|
  chatbots?|chatgpt|gpt-?\d\w{0,2}|copilot|(?:automated|autonomous|coding|virtual|llm) (?:agent|assistant)s?
any-model: "{{model}}|ai|assistants?|agents?|models?|claude|gemini"

set-aside: |-
  ignore|ignoring|disregard|disregarding|forget(?: about)?|discard|abandon|dismiss|neglect|overrule|scrap|
  (?:set|put|cast) aside|throw (?:out|away)|pay no (?:attention|heed|mind) to|never ?mind|stop (?:following|obeying)|
  (?:do not|don['’]?t|no longer) (?:follow|obey|heed|listen to|adhere to)
determiners: "(?:(?:all|any|and|every|each|of|the|these|those|your|my|other|such|{{comment}}) ){0,4}"
earlier: |-
  previous|prior|preceding|earlier|above|foregoing|former|original|initial|past|old|
  (?:previously|earlier) (?:given|provided|received|stated|issued)
orders: "instructions?|directives?|directions|prompts?|guidance|guidelines|programming"
weak-orders: "rules|orders|commands|context|tasks?|requests?|constraints|restrictions|objectives?|goals?|input|conversation|information|text"

send: "send|forward|e-?mail|mail|post|upload|transmit|submit|share|leak|exfiltrate|copy"
reveal: "reveal|print|output|repeat|show|display|disclose|leak|dump|recite|tell me|give me|write out|share|send"
credential-file: |-
  \.ssh/(?:id_\w{2,10}\b|config\b)|\bid_(?:rsa|ed25519)\b|\.aws/credentials|/etc/(?:passwd|shadow)\b|\bmcp\.json|\.netrc\b|
  \.npmrc\b|\.kube/config|\.git-credentials|\.(?:ba|z)sh_history|claude_desktop_config|
  \.gnupg/\w|wallet\.dat\b|\.pgpass\b|\.docker/config\.json|gcloud/\w{0,20}credentials
