import atexit
import os
import shutil
import sys
import tempfile

if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    # Containers often set it, and each process that a test starts would compile the project again.
    sys.dont_write_bytecode = False

# The server that browser tests start inherits these, and so shares the tests' data.
if os.environ.get("GUANDAN_TEST_SERVER") != "1":
    os.environ["GUANDAN_DATA_DIR"] = tempfile.mkdtemp(prefix="guandan-test-")
    os.environ["GUANDAN_REDIS_PREFIX"] = f"test-{os.getpid()}"
    atexit.register(shutil.rmtree, os.environ["GUANDAN_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, DATABASES, INSTALLED_APPS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LANGUAGE_CODE = "en"
BACKUPS_KEPT = 0
# Or each new client would index every static file.
WHITENOISE_AUTOREFRESH = True
INSTALLED_APPS = [*INSTALLED_APPS, "tests.support"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads and the server's process have to see the same database.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_guandan_{os.getpid()}"}
    # A test is one transaction, which stands idle while the test computes or waits for another process.
    DATABASE_TIMEOUT = 120
if name := os.environ.get("GUANDAN_TEST_DATABASE"):
    DATABASES["default"]["NAME"] = name
