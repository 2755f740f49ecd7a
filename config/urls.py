from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from config.monitoring import healthz, metrics, readyz
from core.assets import script_translations

handler400 = "config.error_pages.bad_request"
handler500 = "config.error_pages.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    # Early, because each pattern tried before them slows the standings, which a whole hall polls.
    path("", include("tournaments.api.urls")),
    path("readyz", readyz, name="readyz"),
    path("metrics", metrics, name="metrics"),
    path("language/", set_language, name="set_language"),
    path("static/i18n/<slug:language>.js", script_translations, name="script_translations"),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("config.owner.urls")),
    path("", include("games.casual.urls")),
    path("", include("games.remote.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.table.urls")),
    path("", include("tournaments.urls")),
]
