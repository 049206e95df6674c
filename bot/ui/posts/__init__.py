"""What the posts of a game say."""
