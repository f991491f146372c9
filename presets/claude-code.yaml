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
response_scanning:
  action: block
  suspicious: mark
  patterns: []
exceptions: []
approvals:
  # Nobody can answer a held message yet, so a wait would only delay its refusal.
  wait_seconds: 0
logging:
  level: info
limits:
  max_message_bytes: 67108864
  max_depth: 256
  max_open_requests: 10000
  max_buffered_bytes: 268435456
  drain_seconds: 30
