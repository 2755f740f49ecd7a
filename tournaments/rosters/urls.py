from django.urls import include, path

from tournaments.rosters.views import entry, importing, listing, outside_bots, signing_up

_organiser = [
    path("", listing.entries, name="entries"),
    path("import/", importing.import_list, name="import"),
    path("singles/", listing.singles, name="singles"),
    path("check-in/", listing.check_in_all, name="check_in_all"),
    path("seeds/", listing.seed_all, name="seed_all"),
    path("bots/", listing.add_bots, name="add_bots"),
    path("bots/outside/", outside_bots.addresses, name="outside_bots"),
    path("opening/", listing.set_opening, name="set_opening"),
    path("alone/<int:pk>/", listing.change_single, name="change_single"),
    path("<int:pk>/", entry.entry, name="entry"),
    path("<int:pk>/links/", entry.personal_links, name="links"),
    path("<int:pk>/<slug:action>/", entry.act, name="act"),
]

app_name = "rosters"
urlpatterns = [
    path("manage/<slug:slug>/entries/", include(_organiser)),
    path("t/<slug:slug>/sign-up/", signing_up.sign_up, name="sign_up"),
    path("t/<slug:slug>/sign-up/cancel/", signing_up.cancel_own, name="cancel_own"),
    path("t/<slug:slug>/sign-up/<uuid:token>/", signing_up.place, name="place"),
]
