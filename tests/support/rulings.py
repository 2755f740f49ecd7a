from games import store
from tournaments.referee.requests import RulingRequest


def order(kind, **fields):
    return RulingRequest(kind, "看过回放", **fields)


def table_at(pairing):
    return store.load(pairing.match_id)
