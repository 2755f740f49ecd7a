"""WebKit, the engine of every browser on an iPhone: just enough of WebDriver to use it as a phone."""

import json
import os
import re
import socket
import subprocess
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from PIL import ImageGrab

from tests.support.browser import PHONE, session_cookie, wait_until

PROGRAMS = ("WebKitWebDriver", "Xvfb")
# The page changed under the command, or has not settled yet.
_WORTH_ANOTHER_TRY = re.compile("stale element|click intercepted|not interactable|no such frame|unload event")
_FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(
  (each) => each.getClientRects().length && !each.disabled && each.innerText.includes(text)
) ?? null"""
# The driver has no console to read, so errors are heard only from the first look at a page.
_LISTEN = """if (!window.isHeard) {
  window.isHeard = true;
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, (event) => {
      const what = event.message ?? event.reason ?? event.violatedDirective;
      sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${what}; `;
    });
  }
}
"""


class DriverError(Exception):
    pass


def _ask(method, address, body=None):
    request = urllib.request.Request(
        address, None if body is None else json.dumps(body).encode(), method=method
    )
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)["value"]
    except urllib.error.HTTPError as refusal:
        with refusal:
            value = json.load(refusal)["value"]
        raise DriverError(value["error"], value["message"]) from None


def _keep_trying(attempt):
    def succeeds():
        try:
            return attempt()
        except DriverError as error:
            if not _WORTH_ANOTHER_TRY.search(str(error)):
                raise
            return None

    return wait_until(succeeds)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit_session(folder):
    """The address of a session, and the screen that it has to itself."""
    # The toolbar's padding would keep the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        output = stack.enter_context((folder / "log").open("w"))
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x1024x24", "-nolisten", "tcp"]
        screen = stack.enter_context(_running(command, stdout=subprocess.PIPE, stderr=output, text=True))
        display = f":{screen.stdout.readline().strip()}"
        environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": display,
            "XDG_CONFIG_HOME": str(folder),
            "XDG_CACHE_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            # With no graphics card, plain painting is much quicker.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
        }
        command = ["WebKitWebDriver", f"--port={port}"]
        stack.enter_context(_running(command, env=environment, stdout=output, stderr=output))
        wait_until(lambda: _is_listening(port))
        wanted = {"unhandledPromptBehavior": "accept"}
        started = _ask("POST", f"http://127.0.0.1:{port}/session", {"capabilities": {"alwaysMatch": wanted}})
        session = f"http://127.0.0.1:{port}/session/{started['sessionId']}"
        stack.callback(_ask, "DELETE", session)
        _ask("POST", f"{session}/window/rect", PHONE)
        yield session, display


class Phone:
    """Finds things by a CSS selector and a part of their text, and waits until they show."""

    def __init__(self, session, display, server):
        self._session, self._display, self._server = session, display, server

    def _do(self, command, **body):
        return _ask("POST", f"{self._session}/{command}", body)

    def run(self, script, *arguments):
        return self._do("execute/sync", script=script, args=arguments)

    def open(self, path, user=None):
        """As this user or as nobody, in Chinese, and remembering nothing."""
        self.leave()
        self._do("cookie", cookie={"name": settings.LANGUAGE_COOKIE_NAME, "value": "zh-hans"})
        if user is not None:
            self._do("cookie", cookie={"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(user)})
        self._do("url", url=self._server + path)

    def leave(self):
        """Closes the page and forgets everything. Fails if a script has failed."""
        self._do("url", url=f"{self._server}/healthz")
        errors = self.run("return sessionStorage.errors")
        self.run("localStorage.clear(); sessionStorage.clear()")
        _ask("DELETE", f"{self._session}/cookie")
        assert not errors, errors

    def has(self, selector, text=""):
        return self.run(_LISTEN + _FIND, selector, text)

    def see(self, selector, text=""):
        try:
            return _keep_trying(lambda: self.has(selector, text))
        except AssertionError:
            shown = self.run("return document.body.innerText")
            raise AssertionError(f"no {selector} with {text!r} in:\n{shown}") from None

    def _use(self, selector, text, command, /, **body):
        def attempt():
            element = self.see(selector, text)
            self.run("arguments[0].scrollIntoView({block: 'center'})", element)
            self._do(f"element/{next(iter(element.values()))}/{command}", **body)
            return True

        _keep_trying(lambda: self.run("return document.readyState") == "complete" and attempt())

    def tap(self, selector, text=""):
        self._use(selector, text, "click")

    def type(self, selector, words):
        self._use(selector, "", "value", text=words)

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector)

    @contextmanager
    def inside(self, selector):
        self._do("frame", id=self.see(selector))
        try:
            yield
        finally:
            self._do("frame", id=None)

    def assert_fits(self, name):
        """Nothing makes the page scroll sideways. With GUANDAN_SCREENSHOTS, it is also saved there."""
        if folder := os.environ.get("GUANDAN_SCREENSHOTS"):
            # From the screen, because the driver's own screenshot never returns while a page has sound on.
            self._do("execute/async", script="setTimeout(arguments[0], 500)", args=[])
            window = (0, 0, PHONE["width"], PHONE["height"])
            ImageGrab.grab(window, xdisplay=self._display).save(Path(folder, f"{name}.png"))
        assert self.run("return document.documentElement.scrollWidth") <= PHONE["width"], name
