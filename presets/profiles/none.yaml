default_action: allow
