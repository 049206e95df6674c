"""How storage fails."""


class StorageError(Exception):
    """The database cannot be used, or a transaction was not saved. The text is one line for the host."""
