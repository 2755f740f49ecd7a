import time

from games import clock


def test_time_goes_on_when_the_system_clock_is_set_back(monkeypatch):
    before, system_time = clock.now(), time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: system_time() - 3600 * 10**9)
    time.sleep(0.02)
    assert clock.now() > before
