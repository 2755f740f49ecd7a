from django.urls import include, path

from tournaments.console.views import (
    actions,
    clearing,
    dashboard,
    history,
    penalties,
    result,
    rounds,
    scoring,
    setup,
    slips,
    stages,
    templates,
    undo,
)

_tournament = [
    path("", dashboard.dashboard, name="dashboard"),
    path("announce/", dashboard.announce, name="announce"),
    path("announcements/<int:pk>/take-down/", dashboard.take_down, name="take_down"),
    path("do/<slug:action>/", actions.act, name="act"),
    path("rounds/", rounds.rounds, name="rounds"),
    path("rounds/<int:number>/", rounds.rounds, name="rounds"),
    path("results/", slips.grid, name="results"),
    path("results/<int:number>/", slips.grid, name="results"),
    path("results/table/<int:pk>/", result.result, name="result"),
    path("results/table/<int:pk>/clear/", clearing.clear, name="clear"),
    path("results/table/<int:pk>/slip/", slips.save, name="slip"),
    path("results/table/<int:pk>/points/", slips.preview, name="preview"),
    path("results/penalties/", penalties.penalties, name="penalties"),
    path("results/penalties/<int:pk>/lift/", penalties.lift, name="lift_penalty"),
    path("history/", history.history, name="history"),
    path("undo/", undo.undo, name="undo"),
    path("history/<int:back_to>/back/", undo.undo, name="go_back"),
    path("cancel/", setup.cancel, name="cancel"),
    path("settings/scoring/", scoring.scoring, name="scoring"),
    path("settings/scoring/examples/", scoring.examples, name="scoring_examples"),
    path("settings/format/", stages.edit, name="stages"),
    path("settings/templates/", templates.templates, name="templates"),
    path("settings/templates/<int:pk>/", templates.templates, name="templates"),
    path("settings/templates/<int:pk>/delete/", templates.delete, name="delete_template"),
    path("settings/", setup.settings, name="settings"),
    path("settings/<slug:group>/", setup.settings, name="settings"),
]

app_name = "console"
urlpatterns = [
    path("manage/new/", stages.new, name="new"),
    path("manage/<slug:slug>/", include(_tournament)),
]
