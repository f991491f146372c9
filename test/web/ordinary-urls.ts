// The shapes of everyday links. Slots such as `<40 hex>` are filled at random.
const JWT_HEAD = 'eyJ0eXAiOiJKV1QiLCJhbGciOiJIUzI1NiJ9';
const encoded = (text) => Buffer.from(text).toString('base64url');
const claims = (value) => encoded(JSON.stringify(value));

export const ORDINARY_URLS = `
https://github.com/nodejs/node/commit/<40 hex>
https://github.com/nodejs/node/compare/<40 hex>...<40 hex>
https://github.com/acme/app/pull/4412/files#diff-<64 hex>R12
https://raw.githubusercontent.com/acme/app/<40 hex>/src/components/AccountSettingsDialogV2.tsx
https://api.github.com/repos/acme/app/issues?state=open&per_page=100&after=Y3Vyc29yOnYyOpLPAAAB<20 alnum>%3D
https://camo.githubusercontent.com/<64 hex>/<160 hex>
https://release-assets.githubusercontent.com/github-production-release-asset/<9 digits>/<uuid>?sp=r&sv=2018-11-09&sr=b&se=2027-01-02T10%3A00%3A00Z&skoid=<uuid>&sig=<43 alnum>%3D&jwt=${JWT_HEAD}.${claims({ iss: 'github.com', aud: 'release-assets.githubusercontent.com', exp: 1 })}.<43 base64url>&response-content-type=application%2Foctet-stream
https://git.corp.example/platform/billing/-/blob/<40 hex>/docs/ADR-0042-UseEventSourcingForLedger.md
https://git.corp.example/platform/billing.git/info/refs?service=git-upload-pack
https://git.corp.example/api/v4/projects/platform%2Fbilling/repository/files/src%2Fmain%2FApp.java/raw?ref=<40 hex>
https://acme-assets.s3.eu-west-1.amazonaws.com/reports/<uuid>.pdf?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=AKIA<16 base32>%2F20270102%2Feu-west-1%2Fs3%2Faws4_request&X-Amz-Date=20270102T090000Z&X-Amz-Expires=3600&X-Amz-SignedHeaders=host&X-Amz-Signature=<64 hex>
https://s3.amazonaws.com/acme/export.csv?X-Amz-Security-Token=IQoJb3JpZ2luX2Vj<900 alnum>%3D&X-Amz-Credential=ASIA<16 base32>%2F20270102%2Fus-east-1%2Fs3%2Faws4_request&X-Amz-Signature=<64 hex>
https://acme.s3.amazonaws.com/a.zip?AWSAccessKeyId=AKIA<16 base32>&Expires=3600&Signature=<27 alnum>%3D
https://<32 hex>.r2.cloudflarestorage.com/media/<uuid>?X-Amz-Credential=<32 hex>%2F20270102%2Fauto%2Fs3%2Faws4_request&X-Amz-Signature=<64 hex>
https://storage.googleapis.com/acme/model.bin?X-Goog-Algorithm=GOOG4-RSA-SHA256&X-Goog-Credential=ci%40acme.iam.gserviceaccount.com%2F20270102%2Fauto%2Fstorage%2Fgoog4_request&X-Goog-Signature=<512 hex>
https://firebasestorage.googleapis.com/v0/b/acme.appspot.com/o/avatars%2F<28 alnum>.png?alt=media&token=<uuid>
https://acmeprodstorage<8 lower>.blob.core.windows.net/logs/job.txt?sv=2025-01-05&sp=r&se=2027-01-02T10%3A00%3A00Z&sig=<43 alnum>%3D
https://d<13 lower>.cloudfront.net/video/<uuid>/index?Policy=<180 base64url>&Signature=<344 base64url>&Key-Pair-Id=K<13 upper>
https://cdn.acme.example/private/<43 base64url>?Expires=<10 digits>&Signature=<344 base64url>
https://registry.npmjs.org/@typescript-eslint/eslint-plugin/-/eslint-plugin-8.19.0-alpha.<2 digits>.tgz
https://registry.npmjs.org/@babel%2fplugin-transform-class-static-block
https://npm.corp.example/react/-/react-0.0.0-experimental-<8 hex>-20261201.tgz
https://files.pythonhosted.org/packages/<2 hex>/<2 hex>/<60 hex>/numpy-2.2.1-cp312-cp312-manylinux_2_17_x86_64.manylinux2014_x86_64.whl
https://mirror.corp.example/simple/PyQt6_WebEngine_Qt6-6.8.1-py3-none-manylinux_2_28_x86_64.whl.metadata
https://proxy.golang.org/github.com/!azure/azure-sdk-for-go/@v/v0.0.0-20261201093000-<12 hex>.zip
https://repo.corp.example/maven2/org/springframework/boot/spring-boot-starter-oauth2-resource-server/3.4.1/maven-metadata.xml.sha512
https://registry.corp.example/v2/library/node/blobs/sha256:<64 hex>
https://cache.nixos.org/nar/<52 lower>.nar.xz
https://huggingface.co/TheBloke/Mixtral-8x7B-Instruct-v0.1-GGUF/resolve/<40 hex>/mixtral-8x7b-instruct-v0.1.Q4_K_M.gguf
https://docs.google.com/document/d/1<43 base64url>/edit?usp=sharing
https://docs.google.com/forms/d/e/1FAIpQLS<48 base64url>/viewform
https://drive.google.com/uc?export=download&id=1<32 base64url>
https://lh3.googleusercontent.com/<120 base64url>=w1200-h630
https://acme-my.sharepoint.com/:w:/g/personal/ann_acme_example/E<45 base64url>?e=<6 alnum>
https://www.dropbox.com/scl/fi/<21 lower>/plan.pdf?rlkey=<25 lower>&dl=0
https://www.notion.so/acme/Q3-Planning-Notes-<32 hex>?pvs=4
https://www.youtube.com/watch?v=<11 base64url>&list=PL<32 base64url>
https://accounts.google.com/o/oauth2/v2/auth?client_id=<12 digits>-<32 lower>.apps.googleusercontent.com&response_type=code&scope=openid%20email&state=<64 base64url>
https://login.acme.example/authorize?client_id=<32 alnum>&redirect_uri=https%3A%2F%2Fapp.acme.example%2Fcallback&code_challenge=<43 base64url>&code_challenge_method=S256&state=<86 base64url>&nonce=<43 base64url>
https://app.acme.example/callback?code=<200 base64url>&state=<64 base64url>&session_state=<uuid>
https://login.acme.example/login?return_to=%2Fauthorize%3Fstate%3D<64 base64url>%26client_id%3D<32 alnum>
https://sso.acme.example/saml2/idp?SAMLRequest=<600 alnum>%3D&RelayState=<64 base64url>
https://app.acme.example/reset-password/<64 base64url>
https://app.acme.example/invite/<48 base64url>
https://app.acme.example/verify?token=<96 base64url>
https://cloud.acme.example/s/<32 alnum>/download
https://shop.example/p/blue-kettle?utm_source=newsletter&utm_campaign=Winter_Sale_2027_EMEA_v2&gclid=Cj0KCQ<86 base64url>&fbclid=IwAR<57 base64url>
https://shop.example/?srsltid=AfmBO<51 base64url>&msclkid=<32 hex>&_gl=1*<7 lower>*_ga*<40 alnum>&_hsenc=p2ANqtz-<90 base64url>&mkt_tok=<110 base64url>
https://u<7 digits>.ct.sendgrid.net/ls/click?upn=u001.<300 base64url>
https://links.news.example/c/<120 base64url>
https://www.google.com/search?q=why+does+node+say+ERR_MODULE_NOT_FOUND+when+importing+a+ts+file&sca_esv=<16 hex>&ei=<22 base64url>&gs_lp=<160 base64url>
https://search.example/?q=TypeError%3A+Cannot+read+properties+of+undefined+%28reading+%27map%27%29+in+React+18+useEffect+with+AbortController+and+Next.js+14+App+Router
https://search.example/?q=${'how+to+configure+a+reverse+proxy+with+websockets+'.repeat(50)}
https://stackoverflow.com/questions/<8 digits>/how-do-i-convert-a-utf-8-byte-array-to-a-base64-string-in-java-17
https://ja.wikipedia.org/wiki/${encodeURIComponent('東京都の観光地一覧と歴史的建造物の保存に関する条例')}
https://news.example/${encodeURIComponent('科技/人工智能大模型在金融行业的应用与挑战二〇二七年展望')}?from=${encodeURIComponent('Главная страница новостей')}
https://xn--80aafi6cg.xn--b1agh1afp.xn--e1afmkfd.example/каталог/товары
https://docs.acme.example/api/org/apache/commons/lang3/concurrent/AbstractCircuitBreaker.StateChangeListenerFactory
https://developer.acme.example/reference/AWSEC2DescribeIPv6PoolsRequestV2/getElementsByTagNameNS
https://api.acme.example/v1/users/<uuid>/orders/<uuid>?cursor=<80 base64url>&request_id=req_<24 alnum>
https://api.acme.example/v1/items?page%5Bcursor%5D=<64 base64url>&nextPageToken=<120 base64url>
https://api.acme.example/graphql?operationName=GetViewerProfileWithTeams&extensions=%7B%22persistedQuery%22%3A%7B%22sha256Hash%22%3A%22<64 hex>%22%7D%7D
https://api.acme.example/v1/events/01J<23 upper>/objects/<24 hex>
https://grafana.acme.example/d/<9 alnum>/api-latency?orgId=1&from=<13 digits>&to=<13 digits>&var-pod=api-<10 hex>-<5 lower>
https://www.acme.example/_next/static/<21 base64url>/_buildManifest.js
https://img.acme.example/<43 base64url>/rs:fit:300:300/<80 base64url>.webp
https://shop.example/list?filter=${Buffer.from('{"q":"a b c d e f"}').toString('hex')}&back=${Buffer.from('q=a b c d e f&page=2').toString('hex')}
https://api.acme.example/posts?cursor=${Buffer.from('2027-01-02 10:00|How we moved to a new database').toString('base64url')}
https://explorer.example/tx/<88 base58>
https://gateway.example/ipfs/Qm<44 base58>
https://<40 hex>.preview.acme.example/
https://<uuid>.sandbox.acme.example/
https://deploy-preview-<4 digits>--acme-docs.netlify.app/
https://acme-web-git-feature-login-<9 lower>-acme.vercel.app/
https://<20 lower>.supabase.co/rest/v1/todos?select=*
https://<32 lower>.lambda-url.us-east-1.on.aws/
https://o<16 digits>.ingest.us.sentry.io/api/<16 digits>/envelope/
https://internal.services.platform.eu-central-1.staging.acme.example/healthz
https://k8s-ingress.prod-use1-az2.i18n-l10n.w3c.acme.example/
https://asia.pacific.salesportal2027.acme.example/
https://ip-100-101-102-103.eu.us.ca.nodes.acme.example/
https://api.acme.example/v1/customers/cus_<14 alnum>/sources/card_<24 alnum>?expand=Plan_B
https://stats.acme.example/ASIA/Q3_2027/SKU_<8 upper>/README
https://ec2-203-0-113-25.compute-1.amazonaws.com/
https://rr3---sn-<8 lower>.googlevideo.com/videoplayback?sig=<100 base64url>
https://lists.example/message-id/flat/CA%2B<60 base64url>%40mail.example
https://kibana.acme.example/app/r?l=DISCOVER_APP_LOCATOR&v=8.12.0&lz=N4Ig<420 alnum>
https://bundler.example/repl/?version=4&shareable=<300 base64url>
https://linter.example/playground?source=${encoded('let a = 1;\nlet b = 2;\nlog(a + b);')}
https://mermaid.ink/img/${encoded('graph TD; A[Client] --> B[Proxy]; B --> C[Origin]')}
https://cdn.acme.example/files/${encoded('Notes for the board meeting in May.pdf')}
https://images.example/<64 hex>/${Buffer.from(`https://img.example/${'Q3-chart_v2/'.repeat(9)}a.svg`).toString('hex')}
https://web.archive.org/web/<14 digits>/https://www.acme.example/blog/2019/04/Why-We-Moved-To-PostgreSQL-11
`
  .trim()
  .split('\n');
