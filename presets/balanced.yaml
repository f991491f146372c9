summary: The same as generic-agent
base: generic-agent
