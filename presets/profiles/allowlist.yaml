# For remote servers: nothing passes until a policy allows it, and then the standard rules still hold.
base: standard
default_action: deny
