"""Who may see the replays of the host "test"."""

from games.replay.policies import Policy, ReplayPermissions, Sight


class AdjustablePolicy(Policy):
    """Players see their hands, the person called "referee" is an official, and `allow` sets the rest."""

    def __init__(self, **allow):
        self.allow = allow

    def terms(self, match, visitor):
        usual = {"as_player": Sight.ALL_CARDS, "official": visitor.get_username() == "referee"}
        return ReplayPermissions(**usual | self.allow)

    def ruling_texts(self, match, visitor):
        return {"ruling-1": "<b>played out of turn</b>"}
