import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured


@pytest.fixture
def settings_with(monkeypatch, settings):
    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(settings.BASE_DIR / "config" / "settings.py")

    return load


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("GUANDAN_BACKUPS_KEPT", "ten", "whole number such as 10, unlike ten"),
        ("GUANDAN_BACKUPS_KEPT", "-1", "whole number"),
        ("GUANDAN_API_TOKEN_RATE", "3,000", "whole number"),
        ("GUANDAN_TIME_ZONE", "Beijing", "such as Asia/Shanghai, unlike Beijing"),
        ("GUANDAN_TIME_ZONE", "Asia", "time zone"),
        ("GUANDAN_PUBLIC_URL", "guandan.example", "must look like https://"),
        ("GUANDAN_PUBLIC_URL", "https://club.example/guandan", "nothing after it"),
        ("REDIS_URL", "127.0.0.1:6379", "must look like redis://"),
        ("DATABASE_URL", "mysql://me:sesame@127.0.0.1/club", "must look like postgres://"),
        ("DATABASE_URL", "postgres://me:sesame/1@127.0.0.1/club", "%-encoded"),
        ("DATABASE_URL", "postgres://me:sesame@127.0.0.1", "names no database"),
    ],
)
def test_a_wrong_variable_is_named_and_no_password_is_shown(settings_with, name, value, complaint):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{complaint}") as raised:
        settings_with(**{name: value})
    assert "sesame" not in str(raised.value)


def test_variables_as_compose_and_windows_hand_them_over(settings_with):
    loaded = settings_with(
        GUANDAN_BACKUPS_KEPT="",
        GUANDAN_TIME_ZONE="Asia/Taipei ",
        GUANDAN_METRICS_TOKEN="$sesame",
        GUANDAN_PUBLIC_URL="https://Guandan.example/",
        GUANDAN_ALLOWED_HOSTS="a.example, b.example",
    )
    assert (loaded["BACKUPS_KEPT"], loaded["TIME_ZONE"]) == (10, "Asia/Taipei")
    assert (loaded["METRICS_TOKEN"], loaded["PUBLIC_URL"]) == ("$sesame", "https://guandan.example")
    assert loaded["ALLOWED_HOSTS"] == ["a.example", "b.example", "127.0.0.1", "localhost"]
