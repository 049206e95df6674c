"""Each ``async def visit_…(club)`` here, or in a feature's ``visits.py``, is run in the pseudo-language."""
