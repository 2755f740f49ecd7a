from django.urls import URLPattern, URLResolver, include, path

from tournaments.public.home import home

_APPS = (
    "archive",
    "clubs",
    "console",
    "duplicate",
    "ladder",
    "members",
    "public",
    "referee",
    "rosters",
    "scorekeeping",
    "screen",
    "series",
    "wall",
)

urlpatterns: list[URLPattern | URLResolver] = [
    path("", home, name="home"),
    *(path("", include(f"tournaments.{app}.urls")) for app in _APPS),
]
