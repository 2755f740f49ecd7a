import base64

from tests.support.tournaments import make_tournament
from tests.tournaments.rosters.test_importing import LIST


def test_the_api_previews_edits_and_imports(club, script):
    tournament = make_tournament(club, 0)
    path = f"tournaments/{tournament.slug}/entries/import/"
    body = {"file": base64.b64encode((LIST + "丙队,郑伟,,,").encode()).decode()}
    assert "Row 4" in script.post(path, **body, dry_run=True)["problems"][0]
    assert script.refusal("post", path, body) == (409, "ambiguous")
    for wrong in (
        {"roles": [{"column": "A", "holds": "boss"}]},
        {"edits": [{"row": 4, "changes": {"x": ""}}]},
    ):
        assert script.refusal("post", path, body | wrong)[1] in ("unknown_role", "unknown_field")
    assert not tournament.entries.exists()
    edits = [{"row": 4, "changes": {"players": "郑伟 / 梁红"}}]
    done = script.post(path, **body, edits=edits, roles=[{"column": "A", "holds": "ignore"}])
    assert (done["new"], done["entries"][2]["players"]) == (3, ["郑伟", "梁红"])
    assert set(tournament.entries.values_list("name", flat=True)) == {""}
