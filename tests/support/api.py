"""Calling the REST API as a script does."""

from django.test import Client


class Script:
    """Paths start after /api/v1/. Each method checks the status and gives the JSON."""

    def __init__(self, secret=None):
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"} if secret else {}
        )

    def send(self, method, path, body=None, **headers):
        sent = {} if body is None else {"data": body, "content_type": "application/json"}
        if method == "post" and body is None:
            sent = {"data": "", "content_type": "application/json"}
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return getattr(self.client, method)(f"/api/v1/{path}", headers=named, **sent)

    def call(self, method, path, body=None, **headers):
        reply = self.send(method, path, body, **headers)
        assert reply.status_code < 300, reply.content.decode()
        return reply.json() if reply.content else None

    def get(self, path):
        return self.call("get", path)

    def rows(self, path):
        return self.get(path)["results"]

    def post(self, path, **body):
        return self.call("post", path, body)

    def patch(self, path, **body):
        return self.call("patch", path, body)

    def refusal(self, method, path, body=None, **headers):
        """The status and the code of an error, which must have the one shape."""
        reply = self.send(method, path, body, **headers)
        assert reply.status_code >= 400, reply.content.decode()
        error = reply.json()["error"]
        assert error.keys() == {"code", "message", "fields"}
        assert error["message"]
        return reply.status_code, error["code"]
