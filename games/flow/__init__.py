"""A match around its hands: seats, readiness, clocks, pauses and rulings.

Time and secrets come in as values.
"""
