# Package and image registries.
# Short prefixes must end at a character outside base64url, so they cannot occur by chance
# inside encoded data.

- id: secret.npm-token
  title: npm access token
  reference: https://docs.npmjs.com/about-access-tokens
  dated: 2027-01
  regex: "{{start}}(npm_[A-Za-z0-9]{24,})(?:[^A-Za-z0-9_-]|$)"
  unless: '\Anpm_[a-z]{2,12}(?:[A-Z][a-z]{2,}){2,}\z'
  match:
    - "npm_<36 alnum>"
    - "//packages.example/:_authToken=npm_<36 alnum>"
  ignore:
    - "npm_<10 alnum>"
    - "npm_package_devDependencies_typescript"

- id: secret.npmrc-credential
  title: npm registry credential
  reference: https://docs.npmjs.com/cli/configuring-npm/npmrc
  dated: 2027-01
  regex: '(?:/:_authToken="?(?:NpmToken\.)?|/:_auth="?|/:_password="?)([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}|[A-Za-z0-9+/]{24,}={0,2})(?:[^A-Za-z0-9+/=_-]|$)'
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "//npm.example/:_authToken=<uuid>"
    - "//npm.example/:_auth=<40 base64>"
  ignore:
    - "//packages.example/:_authToken=${NPM_TOKEN}"

- id: secret.pypi-token
  title: PyPI API token
  reference: https://pypi.org/help/#apitoken
  dated: 2027-01
  regex: "{{start}}(pypi-AgE[A-Za-z0-9_-]{30,})"
  match:
    - "pypi-AgEIcHlwaS5vcmc<150 base64url>"
    - "pypi-AgENdGVzdC5weXBpLm9yZw<150 base64url>"
  ignore:
    - "pypi-AgEIcHlwaS5vcmc<6 base64url>"
    - "pypi-publish-workflow-with-trusted-publishing"

- id: secret.rubygems-key
  title: RubyGems API key
  reference: https://guides.rubygems.org/api-key-scopes/
  dated: 2027-01
  regex: "{{start}}(rubygems_[a-f0-9]{48,})"
  match:
    - "rubygems_<48 hex>"
  ignore:
    - "rubygems_<6 hex>"
    - "rubygems_mfa_required"

- id: secret.nuget-key
  title: NuGet API key
  reference: https://learn.microsoft.com/nuget/
  dated: 2027-01
  regex: "{{start}}(oy2[a-z0-9]{43})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "oy2<43 lower>"
  ignore:
    - "oy2<6 lower>"

# Three letters are too weak a prefix without context.
- id: secret.crates-io-token
  title: crates.io API token
  reference: https://doc.rust-lang.org/cargo/reference/publishing.html
  dated: 2027-01
  regex: '(?:(?i:(?:cargo_registry|crates_io)_token){{assign}}|cargo login |^token = ")(cio[A-Za-z0-9]{32})(?:[^A-Za-z0-9_-]|$)'
  match:
    - "CARGO_REGISTRY_TOKEN=cio<32 alnum>"
    - "cargo login cio<32 alnum>"
  ignore:
    - "cargo login $CRATES_TOKEN"

- id: secret.docker-hub-token
  title: Docker Hub access token
  reference: https://docs.docker.com/security/
  dated: 2027-01
  regex: "{{start}}(dckr_(?:pat|oat)_[A-Za-z0-9_-]{20,})"
  match:
    - "dckr_pat_<27 base64url>"
    - "dckr_oat_<32 base64url>"
  ignore:
    - "dckr_pat_<6 base64url>"

- id: secret.clojars-token
  title: Clojars deploy token
  reference: https://github.com/clojars/clojars-web/wiki/Deploy-Tokens
  dated: 2027-01
  regex: "{{start}}(CLOJARS_[a-f0-9]{60,})"
  match:
    - "CLOJARS_<60 hex>"
  ignore:
    - "CLOJARS_<6 hex>"
    - "CLOJARS_USERNAME"

- id: secret.artifactory-key
  title: JFrog Artifactory API key
  reference: https://jfrog.com/help/
  dated: 2027-01
  regex: "{{start}}(AKCp[A-Za-z0-9]{69})(?:[^A-Za-z0-9+/=_-]|$)"
  match:
    - "AKCp<69 alnum>"
  ignore:
    - "AKCp<6 alnum>"

- id: secret.artifactory-reference-token
  title: JFrog reference token
  reference: https://jfrog.com/help/
  dated: 2027-01
  regex: "{{start}}(cmVmdGtuOjAx[A-Za-z0-9]{40,})"
  match:
    - "cmVmdGtuOjAx<52 alnum>"
  ignore:
    - "cmVmdGtuOjAx<6 alnum>"

- id: secret.jsr-token
  title: JSR access token
  reference: https://jsr.io/docs/api
  dated: 2027-01
  regex: "{{start}}(jsr[pwd]_[A-Za-z0-9]{30,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "jsrp_<35 alnum>"
  ignore:
    - "jsrp_<6 alnum>"

- id: secret.packagist-token
  title: Private Packagist token
  reference: https://packagist.com/docs
  dated: 2027-01
  regex: "{{start}}(packagist_(?:ort|out|uut|acs)_[a-f0-9]{60,})"
  match:
    - "packagist_ort_<68 hex>"
  ignore:
    - "packagist_ort_<6 hex>"

- id: secret.hex-key
  title: Hex API key
  reference: https://hex.pm/docs/publish
  dated: 2027-01
  regex: "(?i:hex_api_key){{assign}}([a-f0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "HEX_API_KEY=<32 hex>"
  ignore:
    - "HEX_API_KEY=${HEX_API_KEY}"

- id: secret.cloudsmith-key
  title: Cloudsmith API key
  reference: https://docs.cloudsmith.com/
  dated: 2027-01
  regex: "(?i:cloudsmith[_.-]?(?:api[_.-]?)?(?:key|token)){{assign}}([a-f0-9]{40})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "CLOUDSMITH_API_KEY=<40 hex>"
  ignore:
    - "CLOUDSMITH_API_KEY=${CLOUDSMITH_API_KEY}"
