# Payment and commerce services. Publishable keys are not secrets.
# Short prefixes must end at a character outside base64url, so they cannot occur by chance
# inside encoded data.

# Clerk and Paystack use the same prefixes.
- id: secret.stripe-live-key
  title: Stripe live secret key
  reference: https://docs.stripe.com/keys
  dated: 2027-01
  regex: "{{start}}([sr]k_live_[A-Za-z0-9]{16,})"
  match:
    - "sk_live_<99 alnum>"
    - "rk_live_<24 alnum>"
  ignore:
    - "pk_live_<24 alnum>"
    - "task_live_<24 alnum>"

- id: secret.stripe-test-key
  title: Stripe test secret key
  reference: https://docs.stripe.com/keys
  dated: 2027-01
  regex: "{{start}}([sr]k_test_[A-Za-z0-9]{16,})"
  sample: '_4eC39HqLyjW[D]arjtT1zdp7dc\z'
  match:
    - "sk_test_<99 alnum>"
    - "sk_test_<0 alnum>4eC39HqLyjW<0 alnum>DarjtT1zdp7dc"
  ignore:
    - "pk_test_<24 alnum>"
    - "disk_test_<24 alnum>"

- id: secret.stripe-webhook-secret
  title: Stripe or Svix webhook secret
  reference: https://docs.stripe.com/webhooks
  dated: 2027-01
  regex: "{{start}}(whsec_[A-Za-z0-9+/]{24,}={0,2})"
  match:
    - "whsec_<32 alnum>"
  ignore:
    - "whsec_<6 alnum>"

- id: secret.square-access-token
  title: Square access token
  reference: https://developer.squareup.com/docs/build-basics/access-tokens
  dated: 2027-01
  regex: "{{start}}(sq0atp-[A-Za-z0-9_-]{22,})"
  match:
    - "sq0atp-<22 base64url>"
  ignore:
    - "sq0atp-<6 base64url>"
    - "sq0idp-<22 base64url>"

- id: secret.square-application-secret
  title: Square application secret
  reference: https://developer.squareup.com/docs/build-basics/access-tokens
  dated: 2027-01
  regex: "{{start}}(sq0cs[pb]-[A-Za-z0-9_-]{40,})"
  match:
    - "sq0csp-<43 base64url>"
  ignore:
    - "sq0csp-<6 base64url>"

- id: secret.square-oauth-token
  title: Square OAuth token
  reference: https://developer.squareup.com/docs/build-basics/access-tokens
  dated: 2027-01
  regex: "(?i:square[_.-]?(?:access[_.-]?)?token){{assign}}(EAAA[A-Za-z0-9_-]{60})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "SQUARE_ACCESS_TOKEN=EAAA<60 base64url>"
  ignore:
    - "SQUARE_ACCESS_TOKEN=${SQUARE_ACCESS_TOKEN}"

- id: secret.braintree-access-token
  title: Braintree access token
  reference: https://developer.paypal.com/braintree/docs
  dated: 2027-01
  regex: '{{start}}(access_token\$(?:production|sandbox)\$[a-z0-9]{16}\$[a-f0-9]{32})'
  match:
    - "access_token$production$<16 lower>$<32 hex>"
  ignore:
    - "access_token$production$<6 lower>$<6 hex>"

- id: secret.paypal-client-secret
  title: PayPal client secret
  reference: https://developer.paypal.com/api/rest/
  dated: 2027-01
  regex: "(?i:paypal[_.-]?(?:client[_.-]?)?secret){{assign}}(E[A-Za-z0-9_-]{79})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "PAYPAL_CLIENT_SECRET=E<79 base64url>"
  ignore:
    - "PAYPAL_CLIENT_ID=A<79 base64url>"

- id: secret.razorpay-key-secret
  title: Razorpay key secret
  reference: https://razorpay.com/docs/api/authentication/
  dated: 2027-01
  regex: "(?i:razorpay[_.-]?(?:key[_.-]?)?secret){{assign}}([A-Za-z0-9]{24})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "RAZORPAY_KEY_SECRET=7<23 alnum>"
  ignore:
    - "rzp_live_<14 alnum>"

- id: secret.flutterwave-secret-key
  title: Flutterwave secret key
  reference: https://developer.flutterwave.com/
  dated: 2027-01
  regex: "{{start}}(FLWSECK(?:_TEST)?-[a-f0-9]{32}(?:-[A-Za-z0-9]{6,20})?-X)"
  match:
    - "FLWSECK-<32 hex>-X"
  ignore:
    - "FLWSECK-<6 hex>-X"
    - "FLWPUBK-<32 hex>-X"

- id: secret.paddle-key
  title: Paddle API key
  reference: https://developer.paddle.com/
  dated: 2027-01
  regex: "{{start}}(pdl_(?:live|sdbx)_apikey_[a-z0-9]{26}_[A-Za-z0-9]{22}_[A-Za-z0-9]{3,})"
  match:
    - "pdl_live_apikey_<26 lower>_<22 alnum>_<3 alnum>"
  ignore:
    - "pdl_live_apikey_<6 lower>_<6 alnum>_<3 alnum>"

- id: secret.plaid-access-token
  title: Plaid access token
  reference: https://plaid.com/docs/
  dated: 2027-01
  regex: "{{start}}(access-(?:production|development|sandbox)-[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})"
  match:
    - "access-production-<uuid>"
  ignore:
    - "access-production-<8 hex>"
    - "link-sandbox-<uuid>"

- id: secret.mollie-key
  title: Mollie API key
  reference: https://docs.mollie.com/
  dated: 2027-01
  regex: "(?i:mollie[_.-]?(?:api[_.-]?)?key){{assign}}((?:live|test)_[A-Za-z0-9]{30,})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "MOLLIE_API_KEY=live_<30 alnum>"
  ignore:
    - "MOLLIE_API_KEY=${MOLLIE_API_KEY}"

- id: secret.mercado-pago-token
  title: Mercado Pago access token
  reference: https://www.mercadopago.com/developers
  dated: 2027-01
  regex: "{{start}}(APP_USR-[0-9]{10,20}-[0-9]{6}-[a-f0-9]{32}-[0-9]{6,})"
  match:
    - "APP_USR-<16 digits>-<6 digits>-<32 hex>-<9 digits>"
  ignore:
    - "APP_USR-<6 digits>-<6 digits>-<6 hex>-<6 digits>"
    - "APP_USR-<uuid>"

- id: secret.polar-token
  title: Polar access token
  reference: https://polar.sh/docs
  dated: 2027-01
  regex: "{{start}}(polar_(?:oat|pat|at|rt)_[A-Za-z0-9]{40,})"
  match:
    - "polar_oat_<43 alnum>"
  ignore:
    - "polar_oat_<6 alnum>"

- id: secret.shopify-access-token
  title: Shopify access token
  reference: https://shopify.dev/docs/apps/build/authentication-authorization
  dated: 2027-01
  regex: "{{start}}(shp(?:at|ca|pa)_[A-Za-z0-9]{32,})"
  match:
    - "shpat_<32 hex>"
  ignore:
    - "shpat_<6 hex>"

- id: secret.shopify-app-secret
  title: Shopify app secret
  reference: https://shopify.dev/docs/apps/build/authentication-authorization
  dated: 2027-01
  regex: "{{start}}(shpss_[A-Za-z0-9]{32,})"
  match:
    - "shpss_<32 hex>"
  ignore:
    - "shpss_<6 hex>"

- id: secret.woocommerce-secret
  title: WooCommerce consumer secret
  reference: https://woocommerce.github.io/woocommerce-rest-api-docs/
  dated: 2027-01
  regex: "(?i:consumer[_.-]?secret|woocommerce[_.-]?secret){{assign}}(cs_[a-f0-9]{40})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "WC_CONSUMER_SECRET=cs_<40 hex>"
  ignore:
    - "WC_CONSUMER_SECRET=${WC_CONSUMER_SECRET}"
