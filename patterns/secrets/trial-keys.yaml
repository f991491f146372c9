# What people try a gateway with. Like any vendor's example, these pass in replies and in local files.

- id: secret.aws-example-secret
  title: AWS's example secret key
  reference: https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_access-keys.html
  dated: 2027-01
  fallback: true
  only: calls
  regex: "([A-Za-z0-9+/]{30}EXAMPLEKEY)"
  sample: 'EXAMPLEKEY\z'
  match: ["<30 alnum>EXAMPLEKEY"]
  ignore: ["EXAMPLEKEY"]

- id: secret.stripe-stand-in
  title: Stripe live key with a made-up body
  reference: https://docs.stripe.com/keys
  dated: 2027-01
  fallback: true
  only: calls
  regex: '{{start}}([sr]k_live_[A-Za-z0-9]{1,15}_\w{12,}\d)'
  sample: '\d\z'
  match: ["sk_live_TRIAL_<20 digits>"]
  ignore: ["sk_live_your_key_here"]
