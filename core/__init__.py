"""What every app builds on: errors, the database, sockets, caching, limits and base templates.

It imports no app.
"""
