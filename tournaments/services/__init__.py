"""Changing tournaments.

Each service takes its actor as `by` (see `accounts.actors`), checks their role, and raises
`Refused` with nothing changed. It reads afresh whatever it is given, so use the object that it returns.
A `revision` is the one that a form was made from; None skips that check.
"""
