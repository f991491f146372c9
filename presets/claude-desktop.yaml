summary: Cuts an injection out of a reply, so that one hostile mail does not hide an inbox; blocks the rest
base: claude-code
response_scanning:
  action: strip
