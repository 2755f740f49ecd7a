"""The standings as each surface really gives them, read back into one shape.

A table is its title and, in order, each row's entry name with its cells by heading.
"""

import csv
import io
import json
from decimal import Decimal
from html.parser import HTMLParser

from django.urls import reverse
from openpyxl import load_workbook

_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


class Node:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, dict(attributes), []
        self.classes = (self.attributes.get("class") or "").split()

    @property
    def text(self):
        return " ".join(
            "".join(each if isinstance(each, str) else each.text for each in self.children).split()
        )

    @property
    def own_text(self):
        return "".join(each for each in self.children if isinstance(each, str)).strip()

    def all(self, *names):
        """The descendants with one of these tags or classes."""
        for child in self.children:
            if isinstance(child, Node):
                if child.tag in names or set(names) & set(child.classes):
                    yield child
                yield from child.all(*names)

    def first(self, *names):
        return next(self.all(*names), Node("", {}))


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Node("", {})]

    def handle_starttag(self, tag, attrs):
        self.open[-1].children.append(node := Node(tag, attrs))
        self.open += [] if tag in _VOID else [node]

    def handle_endtag(self, tag):
        if tag == self.open[-1].tag:
            self.open.pop()

    def handle_data(self, data):
        self.open[-1].children.append(data)


def number_text(value):
    if isinstance(value, list):
        return " · ".join(map(number_text, value))
    if value in (None, ""):
        return "–"
    return value if isinstance(value, str) else f"{Decimal(str(value)).normalize():f}"


class Surfaces:
    def __init__(self, client, tournament):
        self._client, self._slug = client, tournament.slug

    def get(self, route, *arguments, **query):
        response = self._client.get(reverse(route, args=[self._slug, *arguments]), query)
        assert response.status_code == 200, route
        return response

    def html(self, route, *arguments, **query):
        reader = _Reader()
        reader.feed(self.get(route, *arguments, **query).text)
        return reader.open[0]

    def api(self, **query):
        return self.get("api:standings", **query).json()

    def embed(self):
        reply = self.api()
        names = {row["entry"]["id"]: row["entry"]["name"] for row in reply["results"]}
        tables = []
        for table in reply["tables"]:
            headings = ["Rank", "Status", *(column["heading"] for column in table["columns"])]
            rows = [
                (names[row["entry"]], _by(headings, [number_text(row["rank"]), row["status"], *row["cells"]]))
                for row in table["rows"]
            ]
            tables.append((table["title"], rows))
        return tables

    def page(self):
        tables, title = [], ""
        for node in self.html("public:tournament").all("h2", "standings"):
            if node.tag == "h2":
                title = node.text
                continue
            headings = [cell.text for cell in node.first("thead").all("th")]
            rows = []
            for row in node.first("tbody").all("tr"):
                cells = _by(headings, [cell.text for cell in row.all("td")])
                del cells["Entry"]
                rows.append((row.first("entry-name").text, cells | {"Status": row.first("badge").text}))
            tables.append((title, rows))
        return tables

    def paper(self, route="wall:standings"):
        return [(table.first("caption").text, _listing(table)) for table in self.html(route).all("listing")]

    def projector(self):
        scenes = self.html("wall:projector", show="standings").all("scene")
        return [(scene.attributes["data-title"], _listing(scene.first("listing"))) for scene in scenes]

    def picture(self, **query):
        scripts = self.html("wall:picture", **query).all("script")
        content = next(each for each in scripts if each.attributes.get("id") == "picture-content")
        return [
            (
                each["title"],
                _rows([text for text, _ in each["columns"]], [[c[0] for c in r] for r in each["rows"]]),
            )
            for each in json.loads(content.own_text)["lists"]
        ]

    def csv(self, route="api:standings-csv", *arguments, **query):
        text = self.get(route, *arguments, **query).content.decode("utf-8-sig")
        headings, *rows = csv.reader(io.StringIO(text))
        return _rows(headings, [[number_text(cell.strip("'=\"")) for cell in row] for row in rows])

    def workbook(self, route="wall:workbook"):
        sheets = {}
        for sheet in load_workbook(io.BytesIO(self.get(route).content)):
            headings, *rows = sheet.values
            sheets[sheet.title] = _rows(headings, [list(map(number_text, row)) for row in rows])
        return sheets


def _by(headings, cells):
    assert len(set(headings)) == len(headings), headings
    return dict(zip(headings, cells, strict=True))


def _rows(headings, rows):
    return [(cells.get("Name"), cells) for cells in (_by(headings, row) for row in rows)]


def _listing(table):
    rows = [[cell.own_text for cell in row.all("td")] for row in table.first("tbody").all("tr")]
    return _rows([cell.text for cell in table.all("th")], rows)
