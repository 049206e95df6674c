"""What can happen at a table. Nothing here knows Discord."""
