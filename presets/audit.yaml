summary: Monitor mode, which logs what would have happened and changes nothing
base: claude-code
mode: monitor
