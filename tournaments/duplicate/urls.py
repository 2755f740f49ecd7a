from django.urls import path

from tournaments.duplicate.views import comparison, hand_records, results

app_name = "duplicate"
urlpatterns = [
    path("t/<slug:slug>/boards/", comparison.round_page, name="boards"),
    path("t/<slug:slug>/boards/<int:number>/", comparison.round_page, name="round"),
    path("t/<slug:slug>/boards/<int:number>/<int:board>/", comparison.board_page, name="board"),
    path("t/<slug:slug>/boards/<int:number>/<int:board>/replays/", comparison.replays, name="replays"),
    path("wall/<slug:slug>/hand-records/", hand_records.hand_records, name="hand_records"),
    path("manage/<slug:slug>/results/boards/", results.grid, name="results"),
    path("manage/<slug:slug>/results/boards/<int:number>/", results.grid, name="results"),
    path("manage/<slug:slug>/results/boards/table/<int:pk>/", results.row, name="row"),
]
