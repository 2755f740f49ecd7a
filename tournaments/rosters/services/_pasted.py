from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.rosters.reading import Choices, Kind, read_roster
from tournaments.selectors.identities import Mention


def people_listed(text: str) -> tuple[list[Mention], list[str]]:
    """Everybody on a pasted list, however many share a line, and the reader's warnings."""
    # The byte-order mark spares the reader a guess at the encoding.
    roster = read_roster(text.encode("utf-8-sig"), Choices(kind=Kind.INDIVIDUAL)).roster
    mentions = [
        Mention(f"{listed.row}.{listed.part}.{place}", name, {"workplace": listed.club}, listed.row)
        for listed in roster.listed
        if not listed.status.is_left_out
        for place, name in enumerate(listed.players)
    ]
    if not mentions:
        raise Refused("no_names", _("No name was found in the list. Write one name on each line."))
    return mentions, [str(warning) for warning in roster.warnings]
