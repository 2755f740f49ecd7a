from django.urls import include, path

from tournaments.referee.views import desk, players, rulings

app_name = "referee"

_signed_in = [
    path("", desk.desk, name="desk"),
    path("cases/<int:number>/", players.case, name="case"),
    path("cases/<int:number>/take/", desk.take, name="take"),
    path("cases/<int:number>/put-down/", desk.put_down, name="put_down"),
    path("cases/<int:number>/withdraw/", players.withdraw, name="withdraw"),
    path("tables/<int:table>/", rulings.table, name="table"),
    path("tables/<int:table>/rule/", rulings.rule, name="rule"),
    path("tables/<int:table>/call/", players.call, name="call"),
    path("tables/<int:table>/dispute/", players.dispute, name="dispute"),
]
_by_token = [
    path("", players.call, name="token_call"),
    path("<int:number>/", players.case, name="token_case"),
    path("<int:number>/withdraw/", players.withdraw, name="token_withdraw"),
]
urlpatterns = [
    path("referee/<slug:slug>/", include(_signed_in)),
    path("call/<slug:token>/", include(_by_token)),
]
