"""Room to think: the sandbox, notes and suggestions between partners."""
