from django.urls import include, path, re_path

from tournaments.public import home, views

_tournament = [
    path("", views.standings, name="tournament"),
    path("rounds/", views.pairings, name="pairings"),
    path("rounds/<int:number>/", views.pairings, name="round"),
    path("entries/<int:number>/", views.entry, name="entry"),
    path("fixtures/", views.tab, {"name": "fixtures"}, name="fixtures"),
    path("bracket/", views.tab, {"name": "bracket"}, name="bracket"),
    path("cross-table/", views.tab, {"name": "cross_table"}, name="cross_table"),
    path("chart/", views.tab, {"name": "chart"}, name="chart"),
    path("clubs/", views.tab, {"name": "clubs", "template": "public/summary.html"}, name="clubs"),
    path("prizes/", views.tab, {"name": "prizes", "template": "public/summary.html"}, name="prizes"),
    path("about/", views.tab, {"name": "about", "template": "public/about.html"}, name="about"),
]

app_name = "public"
urlpatterns = [
    path("t/<slug:slug>/", include(_tournament)),
    re_path(r"^logos/(?P<digest>[0-9a-f]{32})\.png$", views.logo, name="logo"),
    path("demo/seat/", home.demo_seat, name="demo_seat"),
]
