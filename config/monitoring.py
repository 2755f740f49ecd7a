"""Health checks and Prometheus metrics."""

from collections.abc import Iterator

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from kombu.exceptions import OperationalError as BrokerError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from redis import RedisError

from config.celery import app as celery_app
from core.database import time_limit
from core.faults import disk_is_full
from games import clock
from games.models import Match
from games.selectors import LIVE
from games.services import outages

_TIME_LIMIT_SECONDS = 2


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        with time_limit(_TIME_LIMIT_SECONDS):
            Match.objects.exists()
        database = True
    except Error:
        database = False
    fault = _broker_fault()
    silence = _sweep_age() if database and not fault else None
    sweeping = silence is not None and silence <= outages.OUTAGE_MS
    state: dict[str, object] = {"database": database, "broker": not fault}
    state["sweep_age"] = None if silence is None else silence / 1000
    if fault:
        state["broker_error"] = fault
    # With PostgreSQL, play goes on without the data folder's disk.
    if is_full := connection.vendor == "sqlite" and disk_is_full():
        state["disk_full"] = True
    return JsonResponse(state, status=200 if database and not fault and sweeping and not is_full else 503)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    has_token = settings.METRICS_TOKEN and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")
    if not has_token and not request.user.is_superuser:
        raise Http404
    return HttpResponse(
        generate_latest() + generate_latest(_SiteCollector()), content_type=CONTENT_TYPE_LATEST
    )


def _sweep_age() -> int | None:
    try:
        return outages.sweep_age()
    except RedisError:
        return None


def _broker_fault() -> str:
    """Empty if the broker answers. Never the error's own text, which names the host to anyone who asks."""
    try:
        with celery_app.connection_for_write(connect_timeout=_TIME_LIMIT_SECONDS) as connection:
            connection.ensure_connection(max_retries=0, timeout=_TIME_LIMIT_SECONDS)
    except BrokerError as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return "Redis's certificate is not trusted. Add ?ssl_ca_certs=FILE to REDIS_URL."
        return "Redis does not answer, or refuses the connection."
    return ""


class _SiteCollector(Collector):
    """Read from the database, so that every web process reports the same values."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            stored = list(self._database_metrics())
        except Error:
            stored = []
        yield GaugeMetricFamily("guandan_database_up", "Whether the database answers", bool(stored))
        yield GaugeMetricFamily("guandan_broker_up", "Whether the broker answers", not _broker_fault())
        yield from stored

    def _database_metrics(self) -> Iterator[GaugeMetricFamily]:
        counts = dict(Match.objects.filter(status__in=LIVE).values_list("status").annotate(Count("pk")))
        tables = GaugeMetricFamily("guandan_tables", "Live online tables", labels=["status"])
        for status in LIVE:
            tables.add_metric([status.value], counts.get(status, 0))
        yield tables
        first = Match.objects.filter(deadline__isnull=False).aggregate(first=Min("deadline"))["first"]
        overdue = max(0, clock.now() - first) / 1000 if first else 0
        yield GaugeMetricFamily(
            "guandan_overdue_seconds", "How far the sweep is behind the deadlines", overdue
        )
        if (silence := _sweep_age()) is not None:
            yield GaugeMetricFamily(
                "guandan_sweep_age_seconds", "Since the sweep's last pulse", silence / 1000
            )
