"""Events: what triggers wait for, and what replacement effects replace."""
