from django.urls import path

from games.casual import views

app_name = "casual"
urlpatterns = [
    path("play/", views.lobby, name="lobby"),
    path("play/new/", views.new_room, name="new"),
    path("play/practise/", views.practise, name="practise"),
    path("play/<slug:code>/", views.room, name="room"),
    # By the match's key: a code moves on to the next match, and a page left open must not act on that one.
    path("play/tables/<slug:key>/sit/", views.sit, name="sit"),
    path("play/tables/<slug:key>/bots/", views.add_bots, name="add_bots"),
    path("play/tables/<slug:key>/bots/remove/", views.remove_bot, name="remove_bot"),
    path("play/tables/<slug:key>/close/", views.close, name="close"),
    path("play/tables/<slug:key>/again/", views.play_again, name="play_again"),
]
