"""A tournament whose players all have a phone, and the same hall on sockets alone to compare it with."""

import asyncio
import gc
import time
from collections.abc import Callable, Coroutine
from typing import Any

import uvloop

from benchmarks._rig.pacing import wait_for
from benchmarks._rig.phones import Phone
from benchmarks._rig.report import Report
from benchmarks._rig.site import Site, in_new_process, temporary_site

_PATIENCE_SECONDS = 300


def seconds_on_sockets_alone(tables: int, several: bool) -> float:
    """From a round's start until all play, as `load` measures it. Call it in a new process."""
    with temporary_site(several=several) as site:
        from benchmarks._rig import load_run

        site.start_product(several=several)
        return uvloop.run(load_run.start_tables(site, tables))[1]


class Hall:
    """One round has been played and the second is published, so that each screen has the most to show."""

    def __init__(self, site: Site, tables: int) -> None:
        from benchmarks._rig.tournaments import api_token, people_with_links, play_a_round, tournament_of

        links = people_with_links(4 * tables)
        tournament = tournament_of(list(links), play_seconds=600, lead_seconds=600)
        play_a_round(tournament)
        self._site, self._slug, self._token = site, tournament.slug, api_token()
        self._paths = [link.path for link in links.values()]
        self._tasks: list[asyncio.Task[None]] = []
        site.start_product(several=False)
        self.phones = [Phone(site.ports[0]) for _ in links]

    async def arrive(self) -> float:
        """All open their links at once. Gives the seconds until every screen is live."""
        began = time.perf_counter()
        for phone, path in zip(self.phones, self._paths, strict=True):
            self._tasks.append(asyncio.create_task(phone.arrive(path)))
        await self._until_all(lambda phone: phone.is_live)
        return time.perf_counter() - began

    async def start_round(self) -> float:
        """Gives the seconds until every phone holds cards."""
        gc.freeze()
        began = time.perf_counter()
        await self.post(f"tournaments/{self._slug}/rounds/2/start/")
        await self._until_all(lambda phone: phone.is_playing)
        return time.perf_counter() - began

    def result_paths(self) -> dict[str, str]:
        """Where the API takes the result of each table in play, by its key."""
        from tournaments.models import Pairing

        playing = Pairing.objects.filter(result=None).values_list("match__key", "pk")
        return {key: f"tournaments/{self._slug}/matches/{pk}/result/" for key, pk in playing}

    async def post(self, path: str, **body: object) -> None:
        await asyncio.to_thread(self._site.call_api, self._token, "POST", path, body)

    def cpu_seconds(self) -> float:
        return sum(sum(each.process.cpu_times()[:2]) for each in self._site.product)

    def raise_any_failure(self) -> None:
        for task in self._tasks:
            if task.done():
                task.result()

    async def _until_all(self, holds: Callable[[Phone], bool]) -> None:
        def is_over() -> bool:
            self.raise_any_failure()
            return all(map(holds, self.phones))

        await wait_for(is_over, _PATIENCE_SECONDS)


def against_sockets_alone(
    measure: Callable[[Hall, Report], Coroutine[Any, Any, float]], tables: int, report: Report
) -> float:
    """The seconds that `measure` gives for a hall of phones, as a multiple of a start on sockets alone."""
    alone = in_new_process(seconds_on_sockets_alone, tables, False)
    report.figure(f"sockets alone: {tables} tables playing after", alone, "s")
    with temporary_site(several=False) as site:
        return uvloop.run(measure(Hall(site, tables), report)) / alone
