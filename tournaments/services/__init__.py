"""Changing tournaments.

Each service takes the acting person as `by` (None for the system itself), checks their role, and raises
`Refused` with nothing changed. It reads afresh whatever it is given, so use the object that it returns.
A `revision` is the one that a form was made from; None skips that check.
"""
