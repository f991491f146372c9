summary: The same as claude-code
base: claude-code
