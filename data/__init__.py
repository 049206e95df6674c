"""What ships but is not code: the SQL migrations and the guide."""
