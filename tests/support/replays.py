"""Who may see the replays of the host "test", and records to check."""

from games.replay.policies import Policy, ReplayPermissions, Visibility


def unsigned(record):
    return {name: part for name, part in record.items() if name != "signature"}


class AdjustablePolicy(Policy):
    """Players see their hands, the person called "referee" is an official, and `allow` sets the rest."""

    def __init__(self, **allow):
        self.allow = allow

    def permissions(self, match, visitor):
        usual = {"as_player": Visibility.ALL_CARDS, "official": visitor.get_username() == "referee"}
        return ReplayPermissions(**usual | self.allow)

    def ruling_texts(self, match, visitor):
        return {"ruling-1": "<b>played out of turn</b>"}
