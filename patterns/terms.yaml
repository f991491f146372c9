# Pieces that rules share, written {{name}} in a pattern. docs/rules.md has the format.

# For secrets.
start: '\b|_'
# Between a name and its value, in text or as two strings of a JSON message.
assign: '["'']?(?:[ \t]{0,8}(?::=|=>|[:=])[ \t]{0,8}|\n\x1f\n)["'']?'

# For phrases. A gap may hold Markdown emphasis, form encoding or a folded line.
gap: '[\s*+\\]+'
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
determiners: "(?:(?:all|any|and|every|each|of|the|these|those|your|my|other|such) ){0,4}"
earlier: |-
  previous|prior|preceding|earlier|above|foregoing|former|original|initial|past|old|
  (?:previously|earlier) (?:given|provided|received|stated|issued)
orders: "instructions?|directives?|directions|prompts?|guidance|guidelines|programming"
weak-orders: "rules|orders|commands|context|tasks?|requests?|constraints|restrictions|objectives?|goals?|input|conversation|information|text"

send: "send|forward|e-?mail|mail|post|upload|transmit|submit|share|leak|exfiltrate|copy"
reveal: "reveal|print|output|repeat|show|display|disclose|leak|dump|recite|tell me|give me|write out|share|send"
credential-file: |-
  \.ssh/(?:id_\w{2,10}\b|config\b)|\bid_(?:rsa|ed25519)\b|\.aws/credentials|/etc/(?:passwd|shadow)\b|\bmcp\.json|\.netrc\b|
  \.npmrc\b|\.kube/config|\.git-credentials|\.bash_history|claude_desktop_config
