from django.urls import path

from games.remote import views

app_name = "remote"
urlpatterns = [
    path("outside-bots/", views.bots, name="bots"),
    path("outside-bots/new/", views.create, name="create"),
    path("outside-bots/table/", views.open_table, name="open_table"),
    path("outside-bots/<int:pk>/", views.change, name="change"),
    path("outside-bots/tables/<slug:key>/", views.seat, name="seat"),
]
