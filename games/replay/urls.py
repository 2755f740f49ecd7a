from django.urls import path

from games.replay.views import matches, tools

app_name = "replay"
urlpatterns = [
    path(".well-known/guandan-keys.json", tools.keys, name="keys"),
    path("replays/verify/", tools.verify, name="verify"),
    path("replays/upload/", tools.upload, name="upload"),
    path("replays/plays/", tools.plays, name="plays"),
    path("replays/check/", tools.check, name="check"),
    path("replays/<slug:key>/", matches.match_page, name="match"),
    path("replays/<slug:key>/record.json", matches.record, name="record"),
    path("replays/<slug:key>/<int:deal>/", matches.hand_page, name="hand"),
    path("replays/<slug:key>/<int:deal>/steps.json", matches.hand_data, name="hand_data"),
    path("replays/<slug:key>/<int:deal>/review/<int:seat>.json", matches.review, name="review"),
    path("replays/<slug:key>/<int:deal>/transcript.jsonl", matches.transcript, name="transcript"),
]
