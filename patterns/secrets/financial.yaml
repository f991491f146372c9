# Off unless the config has `dlp.packs: [financial]`: many agents handle these as their job.

- id: secret.payment-card
  title: Payment card number
  reference: https://www.iso.org/standard/70484.html
  dated: 2027-01
  pack: financial
  verify: luhn
  # By issuer and length: Visa, Mastercard, Discover, JCB, UnionPay; American Express; Diners Club.
  regex:
    - '(?:^|[^\w.-])((?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6011|6[245]\d\d|35[2-8]\d)(?:\d{12}|(?: \d{4}){3}|(?:-\d{4}){3}))\b'
    - '(?:^|[^\w.-])(3[47]\d\d[ -]?\d{6}[ -]?\d{5}|3(?:0[0-5]|[68]\d)\d[ -]?\d{6}[ -]?\d{4})\b'
  match: ["card: 4111 1111 1111 1111", "5555555555554444", "3782-822463-10005"]
  ignore: ["4111 1111 1111 1112", "at 1767225600006", "0.4111111111111111"]

- id: secret.iban
  title: Bank account number (IBAN)
  reference: https://www.iso.org/standard/81090.html
  dated: 2027-01
  pack: financial
  verify: iban
  # In groups of four, only the country's length tells the number from the text after it.
  regex: |-
    \b(NO\d\d(?: [A-Z\d]{4}){2} [A-Z\d]{3}|
    BE\d\d(?: [A-Z\d]{4}){3}|
    (?:DK|FI|FK|FO|GL|NL|SD)\d\d(?: [A-Z\d]{4}){3} [A-Z\d]{2}|
    (?:MK|SI)\d\d(?: [A-Z\d]{4}){3} [A-Z\d]{3}|
    (?:AT|BA|EE|KZ|LT|LU|MN|XK)\d\d(?: [A-Z\d]{4}){4}|
    (?:CH|HR|LI|LV)\d\d(?: [A-Z\d]{4}){4} [A-Z\d]|
    (?:BG|BH|CR|DE|GB|GE|IE|ME|RS|VA)\d\d(?: [A-Z\d]{4}){4} [A-Z\d]{2}|
    (?:AE|GI|IL|IQ|OM|SO|TL)\d\d(?: [A-Z\d]{4}){4} [A-Z\d]{3}|
    (?:AD|CZ|ES|MD|PK|RO|SA|SE|SK|TN|VG)\d\d(?: [A-Z\d]{4}){5}|
    (?:LY|PT|ST)\d\d(?: [A-Z\d]{4}){5} [A-Z\d]|
    (?:IS|TR)\d\d(?: [A-Z\d]{4}){5} [A-Z\d]{2}|
    (?:BI|DJ|FR|GR|IT|MC|MR|SM)\d\d(?: [A-Z\d]{4}){5} [A-Z\d]{3}|
    (?:AL|AZ|BY|CY|DO|GT|HN|HU|LB|NI|PL|SV)\d\d(?: [A-Z\d]{4}){6}|
    (?:BR|EG|PS|QA|UA)\d\d(?: [A-Z\d]{4}){6} [A-Z\d]|
    (?:JO|KW|MU|YE)\d\d(?: [A-Z\d]{4}){6} [A-Z\d]{2}|
    (?:MT|SC)\d\d(?: [A-Z\d]{4}){6} [A-Z\d]{3}|
    LC\d\d(?: [A-Z\d]{4}){7}|
    RU\d\d(?: [A-Z\d]{4}){7} [A-Z\d]|
    [A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: \d[A-Z\d]{0,2})?))\b
  match:
    - "GB82 WEST 1234 5698 7654 32"
    - "pay DE89370400440532013000 today"
    - "ES91 2100 0418 4502 0005 1332 100 EUR"
    - "BE68 5390 0754 7034 IBAN"
    - "SC18 SSCB 1101 0000 0000 0000 1497 USD"
  ignore: ["DE89370400440532013001"]

- id: secret.bitcoin-private-key
  title: Bitcoin private key
  reference: https://en.bitcoin.it/wiki/Wallet_import_format
  dated: 2027-01
  pack: financial
  verify: base58check
  regex: '\b(5[HJK][1-9A-HJ-NP-Za-km-z]{49}|[KL][1-9A-HJ-NP-Za-km-z]{51})\b'
  match: ["<wallet key>"]
  ignore: ["5H<49 base58>"]

- id: secret.ethereum-private-key
  title: Ethereum private key
  reference: https://ethereum.org/developers/docs/accounts/
  dated: 2027-01
  pack: financial
  # It looks like any transaction hash, so only its name gives it away.
  regex: '(?i:priv(?:ate)?[ _-]?key|wallet[ _-]?key){{assign}}((?:0x)?[0-9a-fA-F]{64})\b'
  match: ["PRIVATE_KEY=0x<64 hex>"]
  ignore: ["txHash: 0x<64 hex>"]

- id: secret.seed-phrase
  title: Wallet seed phrase
  reference: https://github.com/bitcoin/bips/blob/master/bip-0039.mediawiki
  dated: 2027-01
  pack: financial
  verify: seedPhrase
  regex: '\b((?:[A-Za-z]{3,8}(?:\\?["'']?,\s*\\?["'']?|\s+)(?:\d\d?[.):]?\s*)?){11,}[A-Za-z]{3,8})\b'
  match:
    - "zoo zoo zoo zoo zoo zoo zoo zoo zoo zoo zoo wrong"
    - "Zoo Zoo Zoo Zoo Zoo Zoo Zoo Zoo Zoo Zoo Zoo Wrong"
    - "my phrase zoo, zoo, zoo, zoo, zoo, zoo, zoo, zoo, zoo, zoo, zoo, wrong, and more"
    - "1. zoo\n2. zoo\n3. zoo\n4. zoo\n5. zoo\n6. zoo\n7. zoo\n8. zoo\n9. zoo\n10. zoo\n11. zoo\n12. wrong\nKeep safe"
    - 'words: ["zoo","zoo","zoo","zoo","zoo","zoo","zoo","zoo","zoo","zoo","zoo","wrong"]'
  ignore:
    - "the quick brown fox jumps over the lazy dog and then runs far away"
    - "apple, banana, cherry, lemon, orange, grape, mango, coconut, olive, tomato, peanut, walnut"
