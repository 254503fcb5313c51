"""Set-up: which device serves which place, which tag is on what, and which sensor is where."""
