"""What makes the data that ships in ``data/``. It is not in the wheel."""
