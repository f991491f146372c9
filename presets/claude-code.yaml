# The default, and the base of every other preset: it sets every key.
summary: Blocks what is certain and marks what is suspicious (the default)
mode: enforce
dlp:
  scan_env: true
  in_responses: mask
  packs: []
  patterns: []
mcp_input_scanning:
  action: block
mcp_tool_scanning:
  action: block
  suspicious: warn
  detect_drift: true
  hold_changes: false
response_scanning:
  action: block
  suspicious: mark
  patterns: []
profile: standard
default_action: allow
policies: []
fetch_proxy:
  listen: 127.0.0.1:8888
  timeout_seconds: 30
  allow_addresses: []
  monitoring:
    # Mail delivery. Request catchers and paste sites are the standard profile's business.
    blocklist: ["*:25"]
    api_allowlist: ["*"]
    entropy_threshold: 5.0
    max_url_length: 8192
    max_requests_per_minute: 120
forward_proxy:
  enabled: true
tls_interception:
  enabled: false
  passthrough_domains: []
flows:
  enabled: true
  remember_hours: 24
exceptions: []
approvals:
  # Clients give up on a call at about 60.
  wait_seconds: 45
  expire_minutes: 15
  notify: true
  unattended: deny
audit:
  max_days: 90
  max_megabytes: 1024
logging:
  level: info
limits:
  max_message_bytes: 67108864
  max_depth: 256
  max_open_requests: 10000
  max_buffered_bytes: 268435456
  drain_seconds: 30
