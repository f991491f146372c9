summary: Passes content unchanged and logs what claude-code would have done
base: claude-code
dlp:
  in_responses: warn
mcp_input_scanning:
  action: warn
mcp_tool_scanning:
  action: warn
response_scanning:
  action: warn
fetch_proxy:
  monitoring:
    entropy_threshold: 5.5
