"""Joins an ES module with all that it imports, so that a phone fetches one file and not forty.

A bundler would need Node.js wherever the product runs from source. This reads only the forms of `import` and
`export` that our own scripts use, and refuses any other.
"""

import graphlib
import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders

_MODULE_SYNTAX = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:(\{[\w\s,]*\}) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:\{\};|(?=(?:async function|function|class|const) (\w+)))", re.MULTILINE)
_LATE_IMPORT = re.compile(r'(?<=await import\(")\.[^"]+')


class _Module(NamedTuple):
    body: str
    imports: list[str]
    exports: str


def is_module(name: str) -> bool:
    return name.endswith(".js") and bool(finders.find(name) and _MODULE_SYNTAX.search(_read(name)))


def bundle(entry: str) -> str:
    """Two bundles on a page may hold the same module. As in a browser's own loading, it runs only once."""
    modules: dict[str, _Module] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in modules:
            modules[name] = _parse(name, entry)
            wanted += modules[name].imports
    # Raises for modules that import each other.
    graphlib.TopologicalSorter({name: module.imports for name, module in modules.items()}).prepare()
    parts = [
        "const $loaded = (window.guandanModules = window.guandanModules || {});",
        "const $load = (name) => $loaded[name] || ($loaded[name] = $modules[name]());",
        "const $modules = {",
        *(f'"{name}"() {{\n{each.body}return {{ {each.exports} }};\n}},' for name, each in modules.items()),
        "};",
        f'export const {{ {modules[entry].exports} }} = $load("{entry}");',
    ]
    return "\n".join(parts)


def _parse(name: str, entry: str) -> _Module:
    source = _read(name)
    if not _MODULE_SYNTAX.search(source):
        raise ValueError(f"{name} is imported, so it needs an export, if only an empty one.")
    imports = [_resolve(name, path) for _, path in _IMPORT.findall(source)]

    def load(found: re.Match[str]) -> str:
        names = (found[1] or "{}").replace(" as ", ": ")
        return f'const {names} = $load("{_resolve(name, found[2])}");'

    def from_entry(found: re.Match[str]) -> str:
        return "../" * entry.count("/") + _resolve(name, found[0])

    body = _LATE_IMPORT.sub(from_entry, _EXPORT.sub("", _IMPORT.sub(load, source)))
    if other := _MODULE_SYNTAX.search(body):
        raise ValueError(f"{name} cannot be bundled, because of: {other[0]}")
    return _Module(body, imports, ", ".join(filter(None, _EXPORT.findall(source))))


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _read(name: str) -> str:
    if not isinstance(path := finders.find(name), str):
        raise FileNotFoundError(f"{name} is imported, but is not among the static files.")
    return Path(path).read_text(encoding="utf-8")
