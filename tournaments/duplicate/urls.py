from django.urls import path

from tournaments.duplicate.views import comparing, paper, results

app_name = "duplicate"
urlpatterns = [
    path("t/<slug:slug>/boards/", comparing.round_page, name="boards"),
    path("t/<slug:slug>/boards/<int:number>/", comparing.round_page, name="round"),
    path("t/<slug:slug>/boards/<int:number>/<int:board>/", comparing.board_page, name="board"),
    path("t/<slug:slug>/boards/<int:number>/<int:board>/replays/", comparing.replays, name="replays"),
    path("wall/<slug:slug>/hand-records/", paper.hand_records, name="hand_records"),
    path("manage/<slug:slug>/results/boards/", results.grid, name="results"),
    path("manage/<slug:slug>/results/boards/<int:number>/", results.grid, name="results"),
    path("manage/<slug:slug>/results/boards/table/<int:pk>/", results.row, name="row"),
]
