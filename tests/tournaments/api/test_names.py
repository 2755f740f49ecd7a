from tests.support.tournaments import make_tournament


def test_control_and_direction_marks_are_not_stored(club, script):
    path = f"tournaments/{make_tournament(club, 0).slug}/entries/"
    entry = script.post(
        path, players=["\u202e林\x07涛", "Ann\nLee\u200f"], name="飞鹰\u2066队", club="\x1b[31m水务局"
    )
    assert [player["name"] for player in entry["players"]] == ["林涛", "Ann Lee"]
    assert (entry["name"], entry["club"]) == ("飞鹰队", "水务局")
    assert script.refusal("post", path, {"players": ["\u200b\u3164", "高峰"]})[0] == 400
