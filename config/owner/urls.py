from django.urls import path

from config.owner.tokens import RESTORE_PATH
from config.owner.views import getting_in, page, restoring

app_name = "owner"
urlpatterns = [
    path("owner/", page.home, name="home"),
    path("owner/phones/", page.network, name="network"),
    path("owner/backup/", page.download, name="download"),
    path("owner/enter/<str:token>/", getting_in.enter, name="enter"),
    path("owner/sign-in/", getting_in.sign_in, name="sign_in"),
    path("owner/signed-in/", getting_in.signed_in, name="signed_in"),
    path("owner/restored/", restoring.restored, name="restored"),
    path(f"{RESTORE_PATH}<str:token>/", restoring.restore, name="restore"),
]
