summary: Like generic-agent, and warns sooner of random-looking URLs and of many web requests
base: generic-agent
fetch_proxy:
  monitoring:
    entropy_threshold: 4.5
    max_requests_per_minute: 60
