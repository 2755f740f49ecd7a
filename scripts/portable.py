"""Builds the portable Windows folder as a zip in dist/. It runs on any system, and needs micromamba."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from config import __version__

ROOT = Path(__file__).resolve().parent.parent
_PYTHON = "3.13"
_WINDOWS = {"sys_platform": "win32", "platform_machine": "AMD64", "python_version": _PYTHON}
_NAME = f"guandan-{__version__}-windows"
_LAUNCHERS = {"start.bat": "启动 Start.bat", "guandan.bat": "guandan.bat", "read-me.txt": "说明 Read me.txt"}
# Windows unpacks and scans some hundred files a second, so what is never used stays out.
_UNUSED_IN_LIBRARY = ("__pycache__", "ensurepip", "idlelib", "site-packages", "test", "tkinter", "turtledemo")
_LANGUAGES = ("en", "zh_Hans", "zh_Hant")


def windows_pins() -> list[str]:
    """pip would judge the markers by the system that it runs on."""
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(text) for line in lines if (text := line.partition("#")[0].strip())]
    return [f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(_WINDOWS)]


def _add_python(python: Path, scratch: Path) -> None:
    source = scratch / "conda"
    channel = ("--override-channels", "--channel", "conda-forge", "--platform", "win-64")
    _run("micromamba", "create", "--quiet", "--yes", "--prefix", source, *channel, f"python={_PYTHON}")
    shutil.copytree(source / "Lib", python / "Lib", ignore=shutil.ignore_patterns(*_UNUSED_IN_LIBRARY))
    # `platform` does without _wmi, whose query at every start is more than Wine can answer.
    unused = shutil.ignore_patterns("*test*", "_tkinter*", "_wmi*")
    shutil.copytree(source / "DLLs", python / "DLLs", ignore=unused)
    # Beside python.exe, Windows finds them with no PATH.
    for file in (source / "python.exe", *source.glob("*.dll"), *source.glob("Library/bin/*.dll")):
        if not file.name.startswith(("tcl", "tk")):
            shutil.copy(file, python)
    for record in (source / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if (licences := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(licences, python / "licences" / package["name"])
    # With this file Python ignores the registry, PYTHONPATH and the working directory, as do its children.
    paths = python / f"python{_PYTHON.replace('.', '')}._pth"
    paths.write_text("Lib\nDLLs\nLib\\site-packages\n", encoding="ascii")


def _add_packages(packages: Path, scratch: Path) -> None:
    # From a copy, because setuptools would reuse what an earlier build left in the checkout.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    source = scratch / "source"
    for package in project["tool"]["setuptools"]["packages"]["find"]["include"]:
        shutil.copytree(ROOT / package.rstrip("*"), source / package.rstrip("*"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    _run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, source)
    (wheel,) = scratch.glob("*.whl")
    target = ("--target", packages, "--platform", "win_amd64", "--python-version", _PYTHON)
    _run(*pip, "install", *target, "--only-binary=:all:", "--no-deps", "--no-compile", wheel, *windows_pins())
    # These hold paths of the machine that builds.
    for script_folder in (*packages.glob("bin"), *packages.glob("Scripts")):
        shutil.rmtree(script_folder)
    next(packages.glob("guandan-*.dist-info/direct_url.json")).unlink()
    for messages in list(packages.glob("**/locale/*/LC_MESSAGES")):
        if messages.parent.name not in _LANGUAGES:
            shutil.rmtree(messages)
    for tests in list(packages.glob("numpy/**/tests")):
        shutil.rmtree(tests)


def _add_launchers(folder: Path) -> None:
    for source, name in _LAUNCHERS.items():
        text = (ROOT / "deploy" / "windows" / source).read_text(encoding="utf-8")
        # An old Notepad needs the mark to read Chinese, and cmd would stumble over it.
        encoding = "utf-8-sig" if name.endswith(".txt") else "utf-8"
        (folder / name).write_text(text, encoding=encoding, newline="\r\n")


def _run(*command: str | Path) -> None:
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"The folder was not built, because {Path(command[0]).name} failed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "dist", help="the folder for the zip")
    into = parser.parse_args().into.resolve()
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba first: it fetches conda-forge's Python for Windows.")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        folder = scratch / _NAME
        _add_python(folder / "python", scratch)
        _add_packages(folder / "python" / "Lib" / "site-packages", scratch)
        _add_launchers(folder)
        print(shutil.make_archive(str(into / _NAME), "zip", scratch, _NAME))


if __name__ == "__main__":
    main()
