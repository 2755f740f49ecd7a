"""Copies of the public pages and JSON that need no server."""

from tournaments.archive.services._fetching import OWN_REQUEST
from tournaments.archive.services._saving import Archive, club_site, tournament_page, tournament_site

__all__ = ["OWN_REQUEST", "Archive", "club_site", "tournament_page", "tournament_site"]
