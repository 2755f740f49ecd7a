"""What `start` asks of the volunteer's desktop."""

import ctypes
import sys
import threading
import webbrowser

_STANDARD_INPUT = -10
_QUICK_EDIT, _EXTENDED_FLAGS = 0x40, 0x80
_UNTIL_EXIT, _STAY_AWAKE = 0x80000000, 0x1


def open_browser(url: str) -> threading.Thread:
    """In a thread, because some browsers' commands return only when their window closes."""
    print(f"\nIf no browser opens, go to / 如果浏览器没有自动打开，请访问:\n{url}")
    opening = threading.Thread(target=webbrowser.open, args=[url], name="browser", daemon=True)
    opening.start()
    return opening


def keep_running() -> None:
    """Windows sleeps when nobody types, and a click in its console stops whichever thread logs next."""
    if sys.platform == "win32":
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        kernel.SetThreadExecutionState(ctypes.c_ulong(_UNTIL_EXIT | _STAY_AWAKE))
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_INPUT))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
