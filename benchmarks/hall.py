"""A second round as phones meet it, with their pages: from the home page to the table, beside onlookers."""

import argparse
import asyncio
import gc
import itertools
import sys
import time
from collections.abc import Callable

from benchmarks._rig.machine import StolenTime
from benchmarks._rig.pacing import RealTable, drive, wait_for
from benchmarks._rig.phones import Phone
from benchmarks._rig.players import Seating
from benchmarks._rig.site import Site, temporary_site

_PATIENCE_SECONDS = 600


class _Hall:
    def __init__(self, site: Site, sessions: list[str]) -> None:
        self.phones = {session: Phone(site.ports[0], session) for session in sessions}
        self.tasks: list[asyncio.Task[None]] = []
        self._ports = site.ports
        self._waiting: dict[str, asyncio.Task[None]] = {}
        self._assets: asyncio.Task[list[str]] | None = None

    async def open_home_pages(self) -> None:
        for session, phone in self.phones.items():
            await phone.load_page("/")
            await phone.load_linked_and_prefetched()
            self._waiting[session] = asyncio.create_task(phone.keep_refreshed("/", until='href="/tables/'))

    async def settle(self) -> None:
        """Until each page has had the refresh that follows its opening."""
        await wait_for(lambda: all(phone.was_notified for phone in self.phones.values()), _PATIENCE_SECONDS)
        await asyncio.sleep(2)

    async def go_to_table(self, seats: list[Seating]) -> RealTable:
        await asyncio.gather(*map(self._open_table_page, seats))
        return RealTable(seats, self._ports)

    async def _open_table_page(self, seat: Seating) -> None:
        phone, path = self.phones[seat.session], f"/tables/{seat.key}/"
        await self._waiting[seat.session]
        await phone.load_page(path)
        self._assets = self._assets or asyncio.create_task(phone.assets_of_page())
        await phone.load(await self._assets)
        self.tasks.append(asyncio.create_task(phone.keep_refreshed(path)))


async def _change_every_second(organise: Callable[[str, str, object], None]) -> None:
    """Imitates the rate of results at the end of a round of 250 tables."""
    for number in itertools.count():
        await asyncio.to_thread(organise, "PATCH", "", {"venue": f"Hall {number}"})
        await asyncio.sleep(1)


async def _run(site: Site, count: int, onlooker_count: int, seconds: float) -> None:
    from benchmarks._rig.tournaments import (
        api_token,
        live_tables,
        play_a_round,
        signed_in_people,
        tournament_of,
    )

    sessions = await asyncio.to_thread(signed_in_people, 4 * count)
    tournament = await asyncio.to_thread(tournament_of, list(sessions), play_seconds=600, lead_seconds=600)
    await asyncio.to_thread(play_a_round, tournament)
    token = await asyncio.to_thread(api_token)

    def organise(method: str, path: str, body: object) -> None:
        """Through the server, whose sockets would not hear of a change that this process made."""
        site.call_api(token, method, f"tournaments/{tournament.slug}/{path}", body)

    await asyncio.to_thread(site.start_product, several=False)
    hall = _Hall(site, list(sessions.values()))
    await hall.open_home_pages()
    await hall.settle()

    began, stolen = time.perf_counter(), StolenTime()
    await asyncio.to_thread(organise, "POST", "rounds/2/start/", {})
    seated = await asyncio.to_thread(live_tables, sessions)
    tables = await asyncio.gather(*map(hall.go_to_table, seated.values()))
    await wait_for(lambda: all(table.is_playing for table in tables), _PATIENCE_SECONDS)
    took = time.perf_counter() - began
    print(f"{count} tables, from home pages to playing: {took:.0f} s", flush=True)

    await hall.settle()
    gc.freeze()
    print(
        f"with the tables' pages open: {await drive(tables, [site.processes['web1']], seconds)}", flush=True
    )

    onlookers = [Phone(site.ports[0]) for _ in range(onlooker_count)]
    for phone in onlookers:
        await phone.load_page(tournament.get_absolute_url())
        hall.tasks.append(asyncio.create_task(phone.keep_refreshed(tournament.get_absolute_url())))
    hall.tasks.append(asyncio.create_task(_change_every_second(organise)))
    gc.freeze()
    page_loads = sum(phone.page_loads for phone in onlookers)
    measured = await drive(tables, [site.processes["web1"]], seconds)
    page_loads = sum(phone.page_loads for phone in onlookers) - page_loads
    print(f"and {onlooker_count} onlookers on standings that change every second: {measured}")
    print(f"an onlooker's page is refreshed every {seconds * onlooker_count / page_loads:.0f} s")
    print(f"memory: {site.processes['web1'].process.memory_info().rss / 1e6:.0f} MB")
    print(f"meanwhile {stolen}")
    for task in hall.tasks:
        if task.done():
            task.result()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--onlookers", type=int, default=250)
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    with temporary_site(several=False) as site:
        asyncio.run(_run(site, options.tables, options.onlookers, options.seconds))
    return 0


if __name__ == "__main__":
    sys.exit(main())
