# Cloud platforms and hosting.
# Short prefixes must end at a character outside base64url, so they cannot occur by chance
# inside encoded data.

# A long run of "A" is zero bytes in base64, not a key.
- id: secret.aws-access-key-id
  title: AWS access key ID
  reference: https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_access-keys.html
  dated: 2027-01
  regex: "{{start}}(AKIA[A-Z0-9]{14,24})(?:[^A-Za-z0-9]|$)"
  unless: "A{8}"
  sample: '\AAKIAEXAMPLE|EXAMPLE\z'
  match:
    - "AKIA<16 base32>"
    - "AKIA<0 alnum>IOSFODNN7EXAMPLE"
  ignore:
    - "AKIA<6 base32>"
    - "SLOVAKIA<16 upper>"

# These prefixes also begin words, so the length is exact and likely words are left out.
- id: secret.aws-temporary-key-id
  title: AWS temporary access key ID
  reference: https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_temp.html
  dated: 2027-01
  regex: "{{start}}((?:ASIA|ABIA|ACCA)[A-Z0-9]{16})(?:[^A-Za-z0-9]|$)"
  unless: '\A[A-Z]{4}[A-HK-P][A-Z]{15}\z|A{8}'
  sample: 'EXAMPLE\z'
  match:
    - "ASIAQ<15 base32>"
  ignore:
    - "ASIA PACIFIC SALES TOTALS"
    - "ASIAPACIFICSALESPLAN"

- id: secret.aws-secret-access-key
  title: AWS secret access key
  reference: https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_access-keys.html
  dated: 2027-01
  # After its name, in any layout, or right after its key id, as in the console's CSV file.
  regex:
    - '(?i:secret[_ -]?access[_ -]?key|aws[_. -]?secret(?:[_ -]?key)?)(?:{{assign}}|(?: is| \[None\])?[ \t"''`*|>:,(]{1,32})([A-Za-z0-9+/]{40,44})(?:[^A-Za-z0-9+/=_-]|$)'
    - 'A[KS]IA[A-Z0-9]{16}[\s"'',:;|]{1,8}(?:\d{4}-[\dT:+.Z-]{5,28}\s{1,8})?([A-Za-z0-9+/]{40})(?:[^A-Za-z0-9+/=_-]|$)'
  unless: '\A(?:(?:[A-Za-z][a-z]+|/)+|[a-z0-9/]+)\z'
  sample: 'EXAMPLEKEY\z'
  match:
    - "aws_secret_access_key = <40 base64>"
    - "ACCESSKEY\tAKIA<16 upper>\t2027-01-02T10:00:00+00:00\t<40 base64>\tActive"
    - '"SecretAccessKey": "<40 base64>"'
    - "AWS_SECRET_ACCESS_KEY=wJalrXUtnFEMI/<0 alnum>K7MDENG/bPxRfiCY<0 alnum>EXAMPLEKEY"
    - "<SecretAccessKey><40 base64></SecretAccessKey>"
    - "My AWS secret key is <40 base64>."
    - "| AWS_SECRET_ACCESS_KEY | <40 base64> |"
    - "AWS Secret Access Key [None]: <40 base64>"
    - "Access key ID,Secret access key\nAKIA<16 base32>,<40 base64>"
  ignore:
    - "Rotate the AWS secret (<40 hex>)"
    - "Read the AWS secret prod/payments/database/credentials/rds01"
    - "AWS_SECRET_ACCESS_KEY=${{ secrets.AWS_SECRET }}"
    - "secretAccessKey: credentialsFromSharedProfileFileOrDefault"

- id: secret.aws-session-token
  title: AWS session token
  reference: https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_temp.html
  dated: 2027-01
  regex: '(?i:aws[_-]?(?:session|security)[_-]?token|sessiontoken){{assign}}((?:[A-Za-z0-9+/]{100,}|[A-Za-z0-9+/]{20,}\r?\n[A-Za-z0-9+/]{70,})={0,2})'
  sample: "EXAMPLE"
  match:
    - "AWS_SESSION_TOKEN=IQoJ<300 base64>"
    - "AWS_SESSION_TOKEN=IQoJ<58 base64>\n<80 base64>"
    - '"SessionToken": "FwoG<200 base64>"'
  ignore:
    - "AWS_SESSION_TOKEN=$(cat session)"
    - "AWS_SESSION_TOKEN=none\n<128 hex>"

# "ABSK" alone occurs in base64; what follows it is "BedrockAPIKey-", encoded.
- id: secret.aws-bedrock-key
  title: Amazon Bedrock API key
  reference: https://docs.aws.amazon.com/bedrock/latest/userguide/api-keys.html
  dated: 2027-01
  regex: "{{start}}(ABSKQmVkcm9ja0FQSUtleS[A-Za-z0-9+/]{20,}={0,2})"
  match:
    - "ABSKQmVkcm9ja0FQSUtleS<110 base64>"
  ignore:
    - "ABSKQmVkcm9ja0FQSUtleS<6 base64>"

- id: secret.aws-bedrock-short-term-key
  title: Amazon Bedrock short-term API key
  reference: https://docs.aws.amazon.com/bedrock/latest/userguide/api-keys.html
  dated: 2027-01
  regex: "{{start}}(bedrock-api-key-[A-Za-z0-9+/]{40,}={0,2})"
  match:
    - "bedrock-api-key-<300 base64>"
  ignore:
    - "bedrock-api-key-<6 base64>"
    - "bedrock-api-key-rotation"

- id: secret.aws-appsync-key
  title: AWS AppSync API key
  reference: https://docs.aws.amazon.com/appsync/
  dated: 2027-01
  regex: "{{start}}(da2-[a-z0-9]{26})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "da2-<26 lower>"
  ignore:
    - "da2-<6 lower>"

- id: secret.amazon-lwa-client-secret
  title: Login with Amazon client secret
  reference: https://developer.amazon.com/docs/login-with-amazon/documentation-overview.html
  dated: 2027-01
  regex: '{{start}}(amzn1\.oa2-cs\.v1\.[a-f0-9]{32,})'
  match:
    - "amzn1.oa2-cs.v1.<64 hex>"
  ignore:
    - "amzn1.oa2-cs.v1.<6 hex>"
    - "amzn1.application-oa2-client.<32 hex>"

- id: secret.amazon-lwa-token
  title: Login with Amazon token
  reference: https://developer.amazon.com/docs/login-with-amazon/documentation-overview.html
  dated: 2027-01
  regex: '{{start}}(Atz[ar]\|[A-Za-z0-9_-]{60,})'
  match:
    - "Atzr|<300 base64url>"
  ignore:
    - "Atzr|<6 base64url>"

- id: secret.google-api-key
  title: Google API key
  reference: https://cloud.google.com/docs/authentication/api-keys
  dated: 2027-01
  regex: "{{start}}(AIzaSy[A-Za-z0-9_-]{20,}|AIza[A-Za-z0-9_-]{30,40})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "AIza<35 base64url>"
    - "https://maps.example/api?key=AIzaSy<33 base64url>&q=1"
  ignore:
    - "AIza<6 base64url>"

- id: secret.google-auth-key
  title: Google authorization key
  reference: https://ai.google.dev/gemini-api/docs/api-key
  dated: 2027-01
  regex: '{{start}}(AQ\.Ab[A-Za-z0-9_-]{30,})'
  match:
    - "GEMINI_KEY=AQ.Ab<48 base64url>"
  ignore:
    - "AQ.Ab<6 base64url>"
    - "see FAQ.About<40 alnum>"

- id: secret.google-oauth-client-secret
  title: Google OAuth client secret
  reference: https://developers.google.com/identity/protocols/oauth2
  dated: 2027-01
  regex: "{{start}}(GOCSPX-[A-Za-z0-9_-]{20,})"
  match:
    - "GOCSPX-<28 base64url>"
  ignore:
    - "GOCSPX-<6 base64url>"
    - "<12 digits>-<32 lower>.apps.googleusercontent.com"

- id: secret.google-oauth-access-token
  title: Google OAuth access token
  reference: https://developers.google.com/identity/protocols/oauth2
  dated: 2027-01
  regex: '{{start}}(ya29\.(?:[a-z]\.)?[A-Za-z0-9_-]{30,})'
  match:
    - "ya29.<160 base64url>"
    - "ya29.c.<200 base64url>"
  ignore:
    - "ya29.<6 base64url>"

# The prefix is valid base64, so no base64 character may stand on either side.
- id: secret.google-oauth-refresh-token
  title: Google OAuth refresh token
  reference: https://developers.google.com/identity/protocols/oauth2
  dated: 2027-01
  regex: "(?:^|[^A-Za-z0-9+/])(1//0[A-Za-z0-9_-]{40,})(?:[^A-Za-z0-9+/=_-]|$)"
  match:
    - '"1//0<99 base64url>"'
  ignore:
    - "x = 1//0"
    - "ab/1//0<60 alnum>"

# The local emulators have fixed, published keys.
- id: secret.azure-storage-key
  title: Azure Storage or Cosmos DB account key
  reference: https://learn.microsoft.com/azure/storage/common/storage-account-keys-manage
  dated: 2027-01
  regex:
    - "(?i:account[_-]?key|azure[_-]?storage[_-]?(?:access[_-]?)?key){{assign}}([A-Za-z0-9+/]{86}==)"
    # Newer keys say what they are for.
    - '(?:^|[^A-Za-z0-9+/])([A-Za-z0-9+/]{76}(?:\+ASt|ACDb)[A-Za-z0-9+/]{5}(?:A==|Q==|g==|w==))'
  unless: '\A(?:Eby8vdM02xNOcqFl|C2y6yDjf5/R\+ob0N)'
  match:
    - "key1  FULL  <76 base64>+ASt<5 base64>g=="
    - "AccountName=acme;AccountKey=<86 base64>==;EndpointSuffix=core.windows.net"
  ignore:
    - "AccountName=acme;AccountKey=${KEY}"
    - "AccountKey=Eby8vdM02xNOcqFl<70 base64>=="

- id: secret.azure-shared-access-key
  title: Azure shared access key
  reference: https://learn.microsoft.com/azure/service-bus-messaging/service-bus-sas
  dated: 2027-01
  regex: "SharedAccessKey{{assign}}([A-Za-z0-9+/]{43}=)"
  match:
    - "SharedAccessKeyName=send;SharedAccessKey=<43 base64>="
  ignore:
    - "SharedAccessKeyName=RootManageSharedAccessKey"

- id: secret.azure-client-secret
  title: Microsoft Entra client secret
  reference: https://learn.microsoft.com/entra/identity-platform/
  dated: 2027-01
  regex: "(?:^|[^A-Za-z0-9_.~-])([A-Za-z0-9_.~-]{3}[78]Q~[A-Za-z0-9_.~-]{31,34})(?:[^A-Za-z0-9_.~-]|$)"
  match:
    - "<3 alnum>8Q~<34 base64url>"
    - '"<3 alnum>7Q~<31 base64url>"'
  ignore:
    - "<3 alnum>8Q~<10 alnum>"

# Azure OpenAI, AI services and DevOps keys share a signature in the middle.
- id: secret.azure-service-key
  title: Azure service key
  reference: https://learn.microsoft.com/azure/ai-services/authentication
  dated: 2027-01
  regex: '\b([A-Za-z0-9]{52}JQQJ99[A-Za-z0-9]{26})\b'
  match:
    - "<52 alnum>JQQJ99<26 alnum>"
  ignore:
    - "<20 alnum>JQQJ99<10 alnum>"

- id: secret.azure-devops-token
  title: Azure DevOps personal access token
  reference: https://learn.microsoft.com/purview/sit-defn-azure-devops-personal-access-token
  dated: 2027-01
  fallback: true
  regex: '\b([A-Za-z0-9]{76}AZDO[A-Za-z0-9]{4})\b'
  match:
    - "<76 alnum>AZDO<4 alnum>"
  ignore:
    - "<20 alnum>AZDO<4 alnum>"

- id: secret.azure-functions-key
  title: Azure Functions key
  reference: https://learn.microsoft.com/azure/azure-functions/
  dated: 2027-01
  regex: "(?:^|[^A-Za-z0-9_-])([A-Za-z0-9_-]{44}AzFu[A-Za-z0-9_-]{6}==)"
  match:
    - "https://acme.example/api/run?code=<44 base64url>AzFu<6 base64url>=="
  ignore:
    - "<20 alnum>AzFu<6 alnum>=="

- id: secret.azure-container-registry-key
  title: Azure Container Registry password
  reference: https://learn.microsoft.com/azure/container-registry/
  dated: 2027-01
  regex: '(?:^|[^A-Za-z0-9+/])([A-Za-z0-9+/]{42}\+ACR[A-Za-z0-9+/]{6})(?:[^A-Za-z0-9+/=_-]|$)'
  match:
    - "docker login -p <42 base64>+ACR<6 base64> acme.azurecr.io"
  ignore:
    - "<60 alnum>+ACR<20 alnum>"

- id: secret.azure-redis-key
  title: Azure Cache for Redis key
  reference: https://learn.microsoft.com/azure/azure-cache-for-redis/
  dated: 2027-01
  regex: '\b([A-Za-z0-9]{33}AzCa[A-Za-z0-9]{6}=)'
  match:
    - "<33 alnum>AzCa<6 alnum>="
  ignore:
    - "<50 alnum>AzCa<6 alnum>="

- id: secret.azure-search-key
  title: Azure AI Search key
  reference: https://learn.microsoft.com/azure/search/search-security-api-keys
  dated: 2027-01
  regex: '\b([A-Za-z0-9]{42}AzSe[A-Za-z0-9]{6})(?:[^A-Za-z0-9+/=_-]|$)'
  match:
    - "<42 alnum>AzSe<6 alnum>"
  ignore:
    - "<60 alnum>AzSe<6 alnum>"

- id: secret.alibaba-access-key-id
  title: Alibaba Cloud AccessKey ID
  reference: https://www.alibabacloud.com/help/en/ram/
  dated: 2027-01
  regex: "{{start}}(LTAI5t[A-Za-z0-9]{18}|LTAI4[A-Za-z0-9]{19})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "LTAI5t<18 alnum>"
  ignore:
    - "LTAI5t<6 alnum>"

- id: secret.tencent-secret-id
  title: Tencent Cloud SecretId
  reference: https://www.tencentcloud.com/document
  dated: 2027-01
  regex: "{{start}}(AKID[A-Za-z0-9]{32})(?:[^A-Za-z0-9+/=_-]|$)"
  sample: 'EXAMPLE\z'
  match:
    - "AKID<32 alnum>"
  ignore:
    - "AKID<6 alnum>"

- id: secret.digitalocean-token
  title: DigitalOcean token
  reference: https://docs.digitalocean.com/reference/api/
  dated: 2027-01
  regex: "{{start}}(do[opr]_v1_[a-f0-9]{40,})"
  match:
    - "dop_v1_<64 hex>"
    - "doo_v1_<64 hex>"
  ignore:
    - "dop_v1_<6 hex>"

- id: secret.cloudflare-token
  title: Cloudflare API token or key
  reference: https://developers.cloudflare.com/fundamentals/api/
  dated: 2027-01
  regex: "{{start}}(cf(?:ut|at|k)_[A-Za-z0-9]{40,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "cfut_<40 alnum><8 hex>"
  ignore:
    - "cfut_<6 alnum><6 hex>"

- id: secret.cloudflare-legacy-token
  title: Cloudflare API token or global key
  reference: https://developers.cloudflare.com/fundamentals/api/
  dated: 2027-01
  regex: "(?i:(?:cloudflare[_.-]?(?:api[_.-]?)?|cf_api_)(?:token|key)){{assign}}([A-Za-z0-9_-]{40}|[a-f0-9]{37})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "CLOUDFLARE_API_TOKEN=<40 base64url>"
  ignore:
    - "CLOUDFLARE_ZONE_ID=<32 hex>"

- id: secret.cloudflare-origin-ca-key
  title: Cloudflare Origin CA key
  reference: https://developers.cloudflare.com/fundamentals/api/
  dated: 2027-01
  regex: '{{start}}(v1\.0-[a-f0-9]{24}-[a-f0-9]{100,})'
  match:
    - "v1.0-<24 hex>-<146 hex>"
  ignore:
    - "v1.0-<6 hex>-<6 hex>"
    - "v1.0-<40 hex>"

- id: secret.heroku-token
  title: Heroku API token
  reference: https://devcenter.heroku.com/articles/oauth
  dated: 2027-01
  regex: "{{start}}(HRKU-[A-Za-z0-9_-]{30,})"
  match:
    - "HRKU-<60 base64url>"
    - "HRKU-<uuid>"
  ignore:
    - "HRKU-<6 base64url>"

- id: secret.heroku-legacy-key
  title: Heroku API key
  reference: https://devcenter.heroku.com/articles/authentication
  dated: 2027-01
  regex: "(?i:heroku[_.-]?api[_.-]?(?:key|token)){{assign}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "HEROKU_API_KEY=<uuid>"
  ignore:
    - "HEROKU_APP_ID=<uuid>"

- id: secret.fly-token
  title: Fly.io access token
  reference: https://fly.io/docs/security/tokens/
  dated: 2027-01
  regex: "{{start}}(fm[12][ar]?_[A-Za-z0-9+/]{100,}={0,2}(?:,fm[12][ar]?_[A-Za-z0-9+/]{40,}={0,2})*)(?:[^A-Za-z0-9+/=_-]|$)"
  match:
    - "FlyV1 fm2_<200 base64>,fm2_<120 base64>"
  ignore:
    - "FlyV1 fm2_<6 base64>,fm2_<6 base64>"

- id: secret.fly-oauth-token
  title: Fly.io sign-in token
  reference: https://github.com/superfly/macaroon
  dated: 2027-01
  regex: "{{start}}(fo1_[A-Za-z0-9_-]{40,})"
  match:
    - "fo1_<43 base64url>"
  ignore:
    - "fo1_<6 base64url>"

- id: secret.netlify-token
  title: Netlify token
  reference: https://docs.netlify.com/
  dated: 2027-01
  regex: "{{start}}(nf[pcoub]_[A-Za-z0-9]{36})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "nfp_<36 alnum>"
  ignore:
    - "nfp_<6 alnum>"

- id: secret.vercel-token
  title: Vercel token
  reference: https://vercel.com/docs/rest-api
  dated: 2027-01
  regex: "{{start}}(vc[piark]_[A-Za-z0-9]{50,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "vcp_<56 alnum>"
  ignore:
    - "vcp_<6 alnum>"

- id: secret.vercel-blob-token
  title: Vercel Blob token
  reference: https://vercel.com/docs/vercel-blob
  dated: 2027-01
  regex: "{{start}}(vercel_blob_rw_[A-Za-z0-9]{10,}_[A-Za-z0-9]{20,})"
  match:
    - "vercel_blob_rw_<16 alnum>_<30 alnum>"
  ignore:
    - "vercel_blob_rw_<6 alnum>_<6 alnum>"

- id: secret.render-key
  title: Render API key
  reference: https://render.com/docs/api
  dated: 2027-01
  regex: "{{start}}(rnd_[A-Za-z0-9]{28})(?:[^A-Za-z0-9_-]|$)"
  unless: '\Arnd_(?:[A-Z]?[a-z]{3,})+\z'
  match:
    - "rnd_<28 alnum>"
  ignore:
    - "rnd_<6 alnum>"
    - "rnd_generateUniformRandomNumbers"

- id: secret.deno-deploy-token
  title: Deno Deploy token
  reference: https://docs.deno.com/deploy/
  dated: 2027-01
  regex: "{{start}}(dd[po]_[A-Za-z0-9]{36})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "ddp_<36 alnum>"
  ignore:
    - "ddp_<6 alnum>"

- id: secret.hetzner-token
  title: Hetzner Cloud token
  reference: https://docs.hetzner.cloud/
  dated: 2027-01
  regex: "(?i:(?:hcloud|hetzner)[_.-]?(?:api[_.-]?)?(?:token|key)){{assign}}([A-Za-z0-9]{64})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "HCLOUD_TOKEN=<64 alnum>"
  ignore:
    - "HCLOUD_TOKEN=${HCLOUD_TOKEN}"

- id: secret.linode-token
  title: Linode token
  reference: https://techdocs.akamai.com/linode-api/reference/api
  dated: 2027-01
  regex: "(?i:linode[_.-]?(?:api[_.-]?|cli[_.-]?)?token){{assign}}([a-f0-9]{64})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "LINODE_TOKEN=<64 hex>"
  ignore:
    - "LINODE_TOKEN=${LINODE_TOKEN}"

- id: secret.vultr-key
  title: Vultr API key
  reference: https://www.vultr.com/api/
  dated: 2027-01
  regex: "(?i:vultr[_.-]?api[_.-]?key){{assign}}([A-Z0-9]{36})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "VULTR_API_KEY=<36 upper>"
  ignore:
    - "VULTR_API_KEY=${VULTR_API_KEY}"

- id: secret.scaleway-secret-key
  title: Scaleway secret key
  reference: https://www.scaleway.com/en/docs/
  dated: 2027-01
  regex: "(?i:(?:scw|scaleway)_secret_key){{assign}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "SCW_SECRET_KEY=<uuid>"
  ignore:
    - "SCW_DEFAULT_PROJECT_ID=<uuid>"

- id: secret.ibm-cloud-key
  title: IBM Cloud API key
  reference: https://cloud.ibm.com/docs
  dated: 2027-01
  regex: "(?i:(?:ibm[_.-]?cloud|watsonx)[_.-]?api[_.-]?key){{assign}}([A-Za-z0-9_-]{44})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "IBMCLOUD_API_KEY=<44 base64url>"
  ignore:
    - "IBMCLOUD_API_KEY=${IBMCLOUD_API_KEY}"

- id: secret.fastly-token
  title: Fastly API token
  reference: https://www.fastly.com/documentation/
  dated: 2027-01
  regex: "(?i:fastly[_.-]?(?:api[_.-]?)?(?:token|key)){{assign}}([A-Za-z0-9_-]{32})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "FASTLY_API_TOKEN=<32 base64url>"
  ignore:
    - "FASTLY_API_TOKEN=${FASTLY_API_TOKEN}"

- id: secret.yandex-cloud-key
  title: Yandex Cloud API key
  reference: https://yandex.cloud/en/docs/iam/
  dated: 2027-01
  regex: "{{start}}(AQVN[A-Za-z0-9_-]{35,38})(?:[^A-Za-z0-9+/=_-]|$)"
  match:
    - "AQVN<36 base64url>"
  ignore:
    - "AQVN<6 base64url>"
