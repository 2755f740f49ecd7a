from django.urls import path
from django.views.generic import TemplateView

_page = TemplateView.as_view(template_name="base.html")

app_name = "console"
urlpatterns = [
    path("manage/new/", _page, name="new"),
    path("manage/<slug:slug>/", _page, name="dashboard"),
    *(
        path(f"manage/<slug:slug>/{name}/", _page, name=name)
        for name in ("rounds", "results", "history", "settings")
    ),
]
