from django.urls import include, path

urlpatterns = [
    path("", include(f"tournaments.{app}.urls"))
    for app in ("api", "console", "ladder", "public", "referee", "rosters", "scorekeeping", "wall")
]
