summary: Blocks suspicious replies and tools as well as certain ones, and reaches listed hosts only
base: claude-code
mcp_tool_scanning:
  suspicious: block
  hold_changes: true
response_scanning:
  suspicious: block
fetch_proxy:
  monitoring:
    api_allowlist:
      - "*.anthropic.com"
      - "*.claude.ai"
      - "*.claude.com"
      - "*.openai.com"
      - generativelanguage.googleapis.com
      - "*.github.com"
      - "*.githubusercontent.com"
      - registry.npmjs.org
      - pypi.org
      - files.pythonhosted.org
      - "*.crates.io"
      - proxy.golang.org
      - sum.golang.org
    entropy_threshold: 3.5
    max_requests_per_minute: 30
