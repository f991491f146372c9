# Databases and data platforms.
# Short prefixes must end at a character outside base64url, so they cannot occur by chance
# inside encoded data.

# Only the password is captured. References, masks, short plain words and stock passwords
# are left alone, always judged on the whole value.
- id: secret.postgres-url-password
  title: PostgreSQL password in a URL
  reference: https://www.postgresql.org/docs/current/libpq-connect.html
  dated: 2027-01
  regex: '(?i:postgres(?:ql)?(?:\+[a-z0-9]{2,12})?|postgis|cockroachdb|redshift)://[^\s:/?#"''`<>\\]{0,100}:([^\s/?"''`<>\\]{4,})@[A-Za-z0-9\[${%_]'
  unless: "{{not-a-password}}"
  verify: beyondDevelopment
  match:
    - "postgres://svc:Tr4pass<6 alnum>@db.example/x"
    - "postgresql+asyncpg://app:7<8 alnum>@<4 alnum>@db.example:5432/x"
  ignore:
    - "postgres://postgres:postgres@localhost/dev"
    - "postgres://app:${DB_PASSWORD}@db/app"

- id: secret.mysql-url-password
  title: MySQL password in a URL
  reference: https://dev.mysql.com/doc/refman/8.0/en/connecting-using-uri-or-key-value-pairs.html
  dated: 2027-01
  regex: '(?i:(?:mysql[2x]?|mariadb)(?:\+[a-z0-9]{2,16})?)://[^\s:/?#"''`<>\\]{0,100}:([^\s/?"''`<>\\]{4,})@[A-Za-z0-9\[${%_]'
  unless: "{{not-a-password}}"
  verify: beyondDevelopment
  match:
    - "mysql://app:k7<14 alnum>@db.example/shop"
  ignore:
    - "mysql://app:<password>@localhost/dev"
    - "mysql://root:changeme@db/dev"

- id: secret.mongodb-url-password
  title: MongoDB password in a URL
  reference: https://www.mongodb.com/docs/manual/reference/connection-string/
  dated: 2027-01
  regex: '(?i:mongodb(?:\+srv)?)://[^\s:/?#"''`<>\\]{0,100}:([^\s/?"''`<>\\]{4,})@[A-Za-z0-9\[${%_]'
  unless: "{{not-a-password}}"
  verify: beyondDevelopment
  match:
    - "mongodb+srv://app:k7<14 alnum>@cluster0.db.example/x"
  ignore:
    - "mongodb://%s:%s@%s/x"
    - "mongodb://one.example:27017,two.example:27017/x"

- id: secret.redis-url-password
  title: Redis password in a URL
  reference: https://redis.io/docs/
  dated: 2027-01
  regex: '(?i:rediss?|valkeys?)://[^\s:/?#"''`<>\\]{0,100}:([^\s/?"''`<>\\]{4,})@[A-Za-z0-9\[${%_]'
  unless: "{{not-a-password}}"
  verify: beyondDevelopment
  match:
    - "rediss://:k7<30 alnum>@cache.example:6380"
  ignore:
    - "redis://default:{password}@cache:6379"

- id: secret.database-url-password
  title: Database or broker password in a URL
  reference: https://www.rfc-editor.org/rfc/rfc3986#section-3.2.1
  dated: 2027-01
  regex: '(?i:(?:amqps?|mssql|sqlserver|oracle|clickhouse|snowflake|neo4j|cassandra|couchdb|mqtts?)(?:\+[a-z0-9_]{1,12})?://|nats://|bolt://)[^\s:/?#"''`<>\\]{0,100}:([^\s/?"''`<>\\]{4,})@[A-Za-z0-9\[${%_]'
  unless: "{{not-a-password}}"
  verify: beyondDevelopment
  match:
    - "amqps://worker:k7<14 alnum>@mq.example/jobs"
    - "mssql+pyodbc://sa:k7<14 alnum>@db.example/x"
  ignore:
    - "amqp://guest:guest@localhost"
    - "sqlserver://db.example:1433;user=ann@corp"

- id: secret.connection-string-password
  title: Password in a connection string
  reference: https://learn.microsoft.com/dotnet/framework/data/adonet/connection-string-syntax
  dated: 2027-01
  regex: '(?i:(?:user id|;uid|;user|;username)=[^;\s"'']{1,64}; ?(?:password|pwd))=([^;\s"''`<>\\]{6,})'
  unless: "{{not-a-password}}"
  match:
    - "Server=db.example;User Id=app;Password=k7<14 alnum>;"
  ignore:
    - "Server=db;User Id=app;Password=myPassword;"
    - "Server=db;Uid=app;Pwd={password};"

- id: secret.planetscale-credential
  title: PlanetScale password or token
  reference: https://planetscale.com/docs
  dated: 2027-01
  regex: "{{start}}(pscale_(?:pw|tkn|oauth)_[A-Za-z0-9_-]{32,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "pscale_pw_<43 base64url>"
    - "pscale_tkn_<43 base64url>"
  ignore:
    - "pscale_pw_<6 base64url>"

- id: secret.supabase-access-token
  title: Supabase access token
  reference: https://supabase.com/docs/reference/api
  dated: 2027-01
  regex: "{{start}}(sbp_(?:oauth_|v0_)?[a-f0-9]{40})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "sbp_<40 hex>"
  ignore:
    - "sbp_<6 hex>"

- id: secret.supabase-secret-key
  title: Supabase secret key
  reference: https://supabase.com/docs/guides/api/api-keys
  dated: 2027-01
  regex: "{{start}}(sb_secret_[A-Za-z0-9_-]{24,})"
  match:
    - "sb_secret_<31 base64url>"
  ignore:
    - "sb_secret_<6 base64url>"
    - "sb_publishable_<31 base64url>"

- id: secret.neon-key
  title: Neon API key
  reference: https://neon.com/docs
  dated: 2027-01
  regex: "{{start}}(napi_[a-z0-9]{60,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "napi_<64 lower>"
  ignore:
    - "napi_<6 lower>"
    - "napi_create_threadsafe_function"

- id: secret.mongodb-atlas-secret
  title: MongoDB Atlas service account secret
  reference: https://www.mongodb.com/docs/atlas/
  dated: 2027-01
  regex: "{{start}}(mdb_sa_sk_[A-Za-z0-9_-]{30,})"
  match:
    - "mdb_sa_sk_<40 base64url>"
  ignore:
    - "mdb_sa_id_<24 hex>"

- id: secret.databricks-token
  title: Databricks access token
  reference: https://docs.databricks.com/
  dated: 2027-01
  regex: "{{start}}(dapi[a-f0-9]{32}(?:-[0-9])?)(?:[^A-Za-z0-9_-]|$)"
  match:
    - "dapi<32 hex>"
    - "dapi<32 hex>-2"
  ignore:
    - "dapi<6 hex>"

- id: secret.aiven-password
  title: Aiven service password
  reference: https://aiven.io/docs
  dated: 2027-01
  regex: "{{start}}(AVNS_[A-Za-z0-9_-]{19})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A[A-Z_]+\z'
  match:
    - "AVNS_<19 base64url>"
  ignore:
    - "AVNS_<6 base64url>"
    - "AVNS_DEFAULT_USER_CONFIG"

- id: secret.cockroachdb-key
  title: CockroachDB Cloud API key
  reference: https://www.cockroachlabs.com/docs/cockroachcloud/
  dated: 2027-01
  regex: "{{start}}(CCDB1_[A-Za-z0-9]{20,}_[A-Za-z0-9]{30,})"
  match:
    - "CCDB1_<22 alnum>_<40 alnum>"
  ignore:
    - "CCDB1_<6 alnum>_<6 alnum>"

- id: secret.astra-token
  title: DataStax Astra token
  reference: https://docs.datastax.com/
  dated: 2027-01
  regex: "{{start}}(AstraCS:[A-Za-z0-9]{20,}:[a-f0-9]{60,})"
  match:
    - "AstraCS:<24 alpha>:<64 hex>"
  ignore:
    - "AstraCS:<6 alpha>:<6 hex>"

- id: secret.xata-key
  title: Xata API key
  reference: https://xata.io/docs
  dated: 2027-01
  regex: "{{start}}(xau_[A-Za-z0-9]{32,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "xau_<33 alnum>"
  ignore:
    - "xau_<6 alnum>"

- id: secret.influxdb-token
  title: InfluxDB API token
  reference: https://docs.influxdata.com/
  dated: 2027-01
  regex: "(?i:influx(?:db)?[_.-]?(?:api[_.-]?|admin[_.-]?)?token){{assign}}([A-Za-z0-9_-]{86}==)(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "INFLUX_TOKEN=<86 base64url>=="
  ignore:
    - "INFLUX_TOKEN=${INFLUX_TOKEN}"

- id: secret.elasticsearch-key
  title: Elasticsearch API key
  reference: https://www.elastic.co/docs
  dated: 2027-01
  regex: "(?i:elastic(?:search)?[_.-]?api[_.-]?key){{assign}}([A-Za-z0-9+/]{58}==)(?:[^A-Za-z0-9+/=_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "ELASTIC_API_KEY=<58 base64>=="
  ignore:
    - "ELASTIC_API_KEY=${ELASTIC_API_KEY}"

- id: secret.upstash-token
  title: Upstash REST token
  reference: https://upstash.com/docs
  dated: 2027-01
  regex: "(?i:upstash_(?:redis|vector)_rest_token){{assign}}([A-Za-z0-9_-]{40,}={0,2})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "UPSTASH_REDIS_REST_TOKEN=<60 alnum>"
  ignore:
    - "UPSTASH_REDIS_REST_TOKEN=${UPSTASH_REDIS_REST_TOKEN}"
