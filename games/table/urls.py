from django.urls import path

from games.table import views

app_name = "table"
urlpatterns = [path("tables/<slug:key>/", views.table, name="table")]
