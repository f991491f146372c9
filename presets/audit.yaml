summary: Monitor mode, which logs what would have happened and changes nothing
base: claude-code
mode: monitor
fetch_proxy:
  monitoring:
    entropy_threshold: 4.5
    max_requests_per_minute: 0
