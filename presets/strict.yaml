summary: Blocks suspicious replies and tools as well as certain ones
base: claude-code
mcp_tool_scanning:
  suspicious: block
  hold_changes: true
response_scanning:
  suspicious: block
