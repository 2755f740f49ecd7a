"""Backups: a zip of every table as JSON Lines, the uploads and the secret key."""
