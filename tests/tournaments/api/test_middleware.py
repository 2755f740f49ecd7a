"""Errors that arise outside the API's views."""


def test_an_unusable_address_a_huge_body_and_a_crash_get_the_one_shape(visitor, monkeypatch):
    assert visitor.refusal("get", "tournaments/?search=%00") == (400, "bad_request")
    assert visitor.refusal("get", "tournaments/", Content_Length=str(2**26)) == (413, "too_large")
    monkeypatch.setattr("tournaments.api.views.base.current_version", lambda slug: 1 / 0)
    visitor.client.raise_request_exception = False
    assert visitor.refusal("get", "tournaments/cup/") == (500, "server_error")


def test_other_pages_keep_their_own_errors(client, db):
    assert client.get("/nothing/")["Content-Type"].startswith("text/html")
