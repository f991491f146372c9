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
  regex: '\b([A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: \d[A-Z\d]{0,2})?))\b'
  match: ["GB82 WEST 1234 5698 7654 32", "pay DE89370400440532013000 today"]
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
  regex: '\b((?:[a-z]{3,8},?\s+){11,}[a-z]{3,8})\b'
  match: ["zoo zoo zoo zoo zoo zoo zoo zoo zoo zoo zoo wrong"]
  ignore: ["the quick brown fox jumps over the lazy dog and then runs far away"]
