"""An idle server: a round played, the next set for tomorrow, an empty casual room, and pages left open."""

import asyncio
import time
from datetime import timedelta
from pathlib import Path

import uvloop

from benchmarks._hall import Size
from benchmarks._rig.report import Report
from benchmarks._rig.site import Site, temporary_site

_OPEN_PAGES = 10


async def _measure(site: Site, slug: str, seconds: float, report: Report) -> None:
    from websockets.asyncio.client import connect

    url = f"ws://127.0.0.1:{site.ports[0]}/ws/v1/tournaments/{slug}/standings/"
    pages = [await connect(url, proxy=None, ping_interval=None) for _ in range(_OPEN_PAGES)]
    await asyncio.gather(*(page.recv() for page in pages))
    server = site.product[0].process
    # The round that was played is due a backup.
    while not any(site.folder.glob("data/backups/*.zip")) or server.children():
        await asyncio.sleep(0.5)
    await asyncio.sleep(2)
    files, cpu, began = _files(site.folder), sum(server.cpu_times()[:4]), time.monotonic()
    await asyncio.sleep(seconds)
    share = (sum(server.cpu_times()[:4]) - cpu) / (time.monotonic() - began)
    report.figure("CPU", 100 * share, "% of a core", at_most=1)
    written = {path for path, _ in files.items() ^ _files(site.folder).items()}
    report.figure("files written", len(written), "", at_most=0)
    if written:
        report.note(", ".join(path.name for path in written))
    await asyncio.gather(*(page.close() for page in pages))


def _files(folder: Path) -> dict[Path, tuple[int, int]]:
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}


def _seconds_to_wake() -> float:
    from games.engine.rules import make_rules
    from games.flow.settings import TableSettings
    from games.models import Match
    from games.services.matches import create_match

    match = create_match(["basic"] * 4, make_rules(), TableSettings(bot_seconds=0), host="casual")
    began = time.monotonic()
    while Match.objects.filter(pk=match.pk, seq=match.seq).exists() and time.monotonic() < began + 10:
        time.sleep(0.02)
    return time.monotonic() - began


def run(size: Size, report: Report) -> None:
    with temporary_site(several=False) as site:
        from django.utils import timezone

        from accounts.actors import SYSTEM
        from benchmarks._rig.tournaments import play_a_round, signed_in_people, tournament_of
        from games.engine.rules import make_rules
        from games.flow.settings import TableSettings
        from games.services.matches import create_match
        from tournaments.services.rounds import schedule_round

        people = list(signed_in_people(32))
        tournament = tournament_of(people, is_online=False, visibility="public")
        play_a_round(tournament)
        schedule_round(tournament.rounds.latest("number"), timezone.now() + timedelta(days=1), by=SYSTEM)
        create_match([people[0], None, None, None], make_rules(), TableSettings(casual=True), host="casual")
        site.start_product(several=False)
        uvloop.run(_measure(site, tournament.slug, size.seconds, report))
        report.figure("from a table's start to its first bot's move", _seconds_to_wake(), "s", at_most=2)
