"""A browser without scripts: it sends only what a page's own forms and buttons would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

import pytest
from django.test import Client


@dataclass(eq=False)
class Element:
    tag: str
    attrs: dict
    form: "Element | None"
    text: str = ""
    options: list = field(default_factory=list)

    @property
    def label(self):
        return " ".join(self.text.split())

    @property
    def value(self):
        """What it sends, or None."""
        if self.tag == "select":
            chosen = [option for option in self.options if "selected" in option] or self.options
            return chosen[0]["value"]
        if self.tag == "textarea":
            return self.text.removeprefix("\n")
        if self.attrs.get("type") in ("checkbox", "radio"):
            return self.attrs.get("value", "on") if "checked" in self.attrs else None
        return self.attrs.get("value", "")


class Page(HTMLParser):
    def __init__(self, client, response):
        super().__init__()
        assert response.status_code == 200
        self.client, self.path, self.html = client, response.wsgi_request.path, response.text
        self.elements, self._open, self._text, self._form, self._inert = [], [], "", None, False
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        self._inert |= tag == "template"
        if self._inert:
            return
        element = Element(tag, {name: value or "" for name, value in attrs}, self._form)
        if tag == "option":
            self.elements[-1].options.append(element.attrs)
        elif tag in ("form", "input", "select", "textarea", "button", "a"):
            self.elements.append(element)
            self._form = element if tag == "form" else self._form
            self._open += [element] if tag in ("textarea", "button", "a") else []

    def handle_endtag(self, tag):
        self._inert &= tag != "template"
        self._form = None if tag == "form" else self._form
        self._open = [element for element in self._open if element.tag != tag]

    def handle_data(self, data):
        self._text += "" if self._inert else data
        for element in self._open:
            element.text += data

    @property
    def text(self):
        return " ".join(self._text.split())

    @property
    def primary(self):
        """The labels of the buttons that stand out."""
        return [element.label for element in self.elements if "primary" in element.attrs.get("class", "")]

    @property
    def open_slips(self):
        return [element.form for element in self.elements if element.attrs.get("name") == "score"]

    def values(self, form=None):
        inputs = [e for e in self.elements if e.tag in ("input", "select", "textarea") and "name" in e.attrs]
        return {e.attrs["name"]: e.value for e in inputs if e.value is not None and form in (None, e.form)}

    def press(self, label, **typed):
        """Follows the first link, or presses the first button, that has this label."""
        found = [e for e in self.elements if e.tag in ("a", "button") and e.label == label]
        assert found, f"no {label!r} in: {self.text}"
        attrs = found[0].attrs
        if found[0].tag == "a":
            return Page(self.client, self.client.get(urljoin(self.path, attrs["href"]), follow=True))
        own = {attrs["name"]: attrs.get("value", "")} if "name" in attrs else {}
        return self.send(found[0].form, attrs.get("formaction"), **own, **typed)

    def send(self, form, action=None, /, **typed):
        data = {name: value for name, value in (self.values(form) | typed).items() if value is not None}
        address = action or form.attrs.get("action", self.path)
        return Page(self.client, self.client.post(address, data, follow=True))


@pytest.fixture
def visit(organiser):
    """visit(tournament, "rounds/") is that page of the console, for the organiser unless told otherwise."""

    def visit(tournament, path="", user=organiser):
        client = Client(headers={"Accept-Language": "en"})
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return Page(client, client.get(f"/manage/{tournament.slug if tournament else 'new'}/{path}"))

    return visit
