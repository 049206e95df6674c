"""Round-robin tournaments that run by themselves."""
