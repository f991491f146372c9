# Chat, email and telephony. For a webhook only the secret part of the address is captured.
# Short prefixes must end at a character outside base64url, so they cannot occur by chance
# inside encoded data.

- id: secret.slack-bot-token
  title: Slack bot token
  reference: https://api.slack.com/authentication/token-types
  dated: 2027-01
  regex: "{{start}}(xoxb-[A-Za-z0-9-]{16,})"
  unless: '\A[a-z-]+\z'
  match:
    - "xoxb-<12 digits>-<13 digits>-<24 alnum>"
  ignore:
    - "xoxb-<6 digits>"
    - "xoxb-your-slack-bot-token"

- id: secret.slack-user-token
  title: Slack user or session token
  reference: https://api.slack.com/authentication/token-types
  dated: 2027-01
  regex: '{{start}}((?:xoxe\.)?xox[pacrs]-[A-Za-z0-9-]{16,})'
  unless: '\A[a-z-]+\z'
  match:
    - "xoxp-<12 digits>-<12 digits>-<13 digits>-<32 hex>"
  ignore:
    - "xoxp-<6 digits>"
    - "xoxp-your-slack-user-token"

- id: secret.slack-workflow-token
  title: Slack workflow token
  reference: https://docs.slack.dev/authentication/tokens
  dated: 2027-01
  regex: "{{start}}(xwfp-[A-Za-z0-9-]{20,})"
  unless: '\A[a-z-]+\z'
  match:
    - "xwfp-<13 digits>-<13 digits>-<32 hex>"
  ignore:
    - "xwfp-<6 digits>"

- id: secret.slack-app-token
  title: Slack app-level token
  reference: https://api.slack.com/authentication/token-types
  dated: 2027-01
  regex: "{{start}}(xapp-[0-9]-[A-Za-z0-9-]{20,})"
  match:
    - "xapp-1-A<10 upper>-<13 digits>-<64 hex>"
  ignore:
    - "xapp-1-<8 upper>"
    - "xapp-status-applet-settings"

- id: secret.slack-refresh-token
  title: Slack refresh token
  reference: https://api.slack.com/authentication/rotation
  dated: 2027-01
  regex: "{{start}}(xoxe-[0-9]-[A-Za-z0-9]{40,})"
  match:
    - "xoxe-1-<146 alnum>"
  ignore:
    - "xoxe-1-<6 alnum>"

- id: secret.slack-session-cookie
  title: Slack session cookie
  reference: https://api.slack.com/authentication/token-types
  dated: 2027-01
  regex: "{{start}}(xoxd-[A-Za-z0-9%+/]{40,}={0,2})"
  match:
    - "xoxd-<60 alnum>%2B<40 alnum>"
  ignore:
    - "xoxd-<6 alnum>%2B<6 alnum>"

- id: secret.slack-webhook
  title: Slack webhook address
  reference: https://api.slack.com/messaging/webhooks
  dated: 2027-01
  regex: 'hooks\.slack\.com/(?:services|workflows|triggers)/([A-Z0-9]{6,}/(?:[A-Z0-9]{6,}/){1,2}[A-Za-z0-9]{20,})'
  unless: '/(?i:x)+\z'
  match:
    - "https://hooks.slack.com/services/T<10 upper>/B<10 upper>/<24 alnum>"
    - "https://hooks.slack.com/triggers/T<10 upper>/<13 digits>/<32 hex>"
  ignore:
    - "https://hooks.slack.com/services/${HOOK}"
    - "https://hooks.slack.com/services/T00000000/B00000000/<0 alnum>XXXXXXXXXXXXXXXXXXXXXXXX"

- id: secret.slack-signing-secret
  title: Slack signing or client secret
  reference: https://api.slack.com/authentication/verifying-requests-from-slack
  dated: 2027-01
  regex: "(?i:slack[_.-]?(?:signing|client)[_.-]?secret){{assign}}([a-f0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "SLACK_SIGNING_SECRET=<32 hex>"
  ignore:
    - "SLACK_SIGNING_SECRET=${SLACK_SIGNING_SECRET}"

# The token has no fixed prefix, so it is known by where it stands.
- id: secret.discord-bot-token
  title: Discord bot token
  reference: https://discord.com/developers/docs
  dated: 2027-01
  regex: '(?:(?i:discord[_.-]?(?:bot[_-]?)?token|bot[_-]?token){{assign}}|\bBot |(?:client|bot)\.(?:login|run)\(["''])([MNO][A-Za-z0-9_-]{22,27}\.[A-Za-z0-9_-]{6}\.[A-Za-z0-9_-]{27,})'
  match:
    - "DISCORD_TOKEN=M<25 alnum>.<6 base64url>.<38 base64url>"
    - 'client.login("M<25 alnum>.<6 base64url>.<38 base64url>")'
  ignore:
    - "client.login(process.env.DISCORD_TOKEN)"

- id: secret.discord-webhook
  title: Discord webhook address
  reference: https://discord.com/developers/docs/resources/webhook
  dated: 2027-01
  regex: 'discord(?:app)?\.com/api/(?:v[0-9]{1,2}/)?webhooks/[0-9]{15,21}/([A-Za-z0-9_-]{40,})'
  match:
    - "https://discord.com/api/webhooks/<19 digits>/<68 base64url>"
  ignore:
    - "https://discord.com/api/webhooks/<19 digits>/{token}"

- id: secret.telegram-bot-token
  title: Telegram bot token
  reference: https://core.telegram.org/bots/api
  dated: 2027-01
  regex: "(?:{{start}}|bot)([0-9]{8,12}:AA[A-Za-z0-9_-]{32,34})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "<10 digits>:AA<33 base64url>"
    - "https://api.telegram.org/bot<10 digits>:AA<33 base64url>/getMe"
  ignore:
    - "<10 digits>:AA<10 alnum>"

- id: secret.teams-webhook
  title: Microsoft Teams webhook address
  reference: https://learn.microsoft.com/microsoftteams/platform/
  dated: 2027-01
  regex: "/IncomingWebhook/([a-f0-9]{32}/[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}(?:/[A-Za-z0-9_-]{20,})?)"
  match:
    - "https://acme.webhook.office.com/webhookb2/<uuid>@<uuid>/IncomingWebhook/<32 hex>/<uuid>"
  ignore:
    - "https://acme.webhook.office.com/webhookb2/{group}/IncomingWebhook/{id}"

- id: secret.google-chat-webhook
  title: Google Chat webhook address
  reference: https://developers.google.com/workspace/chat
  dated: 2027-01
  regex: 'chat\.googleapis\.com/v1/spaces/[A-Za-z0-9_-]+/messages\?key=[A-Za-z0-9_-]+&token=([A-Za-z0-9_%=-]{30,})'
  match:
    - "https://chat.googleapis.com/v1/spaces/<11 alnum>/messages?key=KEY&token=<43 base64url>"
  ignore:
    - "https://chat.googleapis.com/v1/spaces/SPACE/messages?key=KEY&token=TOKEN"

- id: secret.feishu-webhook
  title: Feishu or Lark webhook address
  reference: https://open.larksuite.com/document
  dated: 2027-01
  regex: "/open-apis/bot/v2/hook/([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})"
  match:
    - "https://open.feishu.cn/open-apis/bot/v2/hook/<uuid>"
  ignore:
    - "https://open.feishu.cn/open-apis/bot/v2/hook/{id}"

- id: secret.matrix-access-token
  title: Matrix access token
  reference: https://spec.matrix.org/
  dated: 2027-01
  regex: "{{start}}(syt_[A-Za-z0-9]{2,}_[A-Za-z]{20}_[A-Za-z0-9]{6,})"
  match:
    - "syt_<8 alnum>_<20 alpha>_<6 alnum>"
  ignore:
    - "syt_<6 alnum>_<6 alpha>_<6 alnum>"

- id: secret.twilio-auth-token
  title: Twilio auth token or API secret
  reference: https://www.twilio.com/docs/iam
  dated: 2027-01
  regex: "(?i:twilio[_.-]?(?:auth[_.-]?token|api[_.-]?(?:key[_.-]?)?secret)){{assign}}([A-Za-z0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "TWILIO_AUTH_TOKEN=7<31 hex>"
  ignore:
    - "TWILIO_ACCOUNT_SID=AC<32 hex>"

- id: secret.sendgrid-key
  title: SendGrid API key
  reference: https://www.twilio.com/docs/sendgrid
  dated: 2027-01
  regex: '{{start}}(SG\.[A-Za-z0-9_-]{20,24}\.[A-Za-z0-9_-]{39,})'
  match:
    - "SG.<22 base64url>.<43 base64url>"
  ignore:
    - "SG.<6 base64url>.<6 base64url>"

- id: secret.mailgun-key
  title: Mailgun API key
  reference: https://documentation.mailgun.com/
  dated: 2027-01
  regex: "(?i:mailgun[_.-]?(?:api[_.-]?|private[_.-]?|signing[_.-]?)?(?:key|secret)){{assign}}(key-[a-z0-9]{32}|[a-f0-9]{32}-[a-f0-9]{8}-[a-f0-9]{8})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "MAILGUN_API_KEY=<32 hex>-<8 hex>-<8 hex>"
  ignore:
    - "cache-key-<32 hex>"

- id: secret.mailchimp-key
  title: Mailchimp API key
  reference: https://mailchimp.com/developer/
  dated: 2027-01
  regex: '\b([a-f0-9]{32}-us[0-9]{1,2})(?:[^A-Za-z0-9_-]|$)'
  match:
    - "<32 hex>-us14"
  ignore:
    - "<32 hex>-us-east-1"

- id: secret.brevo-key
  title: Brevo API or SMTP key
  reference: https://developers.brevo.com/
  dated: 2027-01
  regex: "{{start}}(x(?:key|smtp)sib-[a-f0-9]{64}-[A-Za-z0-9]{16,})"
  match:
    - "xkeysib-<64 hex>-<16 alnum>"
  ignore:
    - "xkeysib-<6 hex>-<6 alnum>"

- id: secret.resend-key
  title: Resend API key
  reference: https://resend.com/docs
  dated: 2027-01
  regex: "(?i:resend[_.-]?(?:api[_.-]?)?key){{assign}}(re_[A-Za-z0-9]{8}_[A-Za-z0-9]{20,})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "RESEND_API_KEY=re_<8 alnum>_<24 alnum>"
  ignore:
    - "RESEND_API_KEY=${RESEND_API_KEY}"

- id: secret.postmark-token
  title: Postmark token
  reference: https://postmarkapp.com/developer
  dated: 2027-01
  regex: "(?i:postmark[_.-]?(?:server[_.-]?|account[_.-]?)?(?:api[_.-]?)?(?:token|key)){{assign}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "POSTMARK_SERVER_TOKEN=<uuid>"
  ignore:
    - "POSTMARK_SERVER_TOKEN=${POSTMARK_SERVER_TOKEN}"

- id: secret.mailersend-token
  title: MailerSend API token
  reference: https://developers.mailersend.com/
  dated: 2027-01
  regex: '{{start}}(mlsn\.[a-f0-9]{60,})'
  match:
    - "mlsn.<64 hex>"
  ignore:
    - "mlsn.<6 hex>"

- id: secret.onesignal-key
  title: OneSignal API key
  reference: https://documentation.onesignal.com/
  dated: 2027-01
  regex: "{{start}}(os_v2_(?:app|org)_[a-z0-9]{80,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "os_v2_app_<103 lower>"
  ignore:
    - "os_v2_app_<6 lower>"
