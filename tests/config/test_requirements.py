import re
import subprocess
import sys
from importlib import metadata

import pytest
from django.conf import settings

# The last three load only when DATABASE_URL or REDIS_URL is set.
LOAD_EVERYTHING = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
import config.asgi, config.urls, config.management.commands.serve
import kombu.transport.redis, channels_redis.pubsub, psycopg_pool
"""


def canonical(name):
    return re.sub(r"[-_.]+", "-", name).lower()


@pytest.mark.slow
def test_the_product_loads_without_what_only_developers_install():
    pins = (settings.BASE_DIR / "requirements.txt").read_text(encoding="utf-8")
    shipped = {"guandan", *map(canonical, re.findall(r"^([\w.-]+)==", pins, re.MULTILINE))}
    absent = [
        module
        for module, distributions in metadata.packages_distributions().items()
        if shipped.isdisjoint(map(canonical, distributions)) and module.isidentifier()
    ]
    assert "pytest" in absent
    command = [sys.executable, "-c", LOAD_EVERYTHING, *absent]
    done = subprocess.run(command, cwd=settings.BASE_DIR, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
