from django.urls import URLPattern, URLResolver, include, path, re_path

from accounts.views import authentication, avatars, clubs, member, one_time, profile

_member = [
    path("", member.member, name="member"),
    path("rename/", member.rename, name="rename_member"),
    path("link/", member.show_link, name="show_link"),
    path("link/revoke/", member.revoke_link, name="revoke_link"),
    path("remove/", member.remove, name="remove_member"),
    path("anonymise/", member.anonymise, name="anonymise_member"),
]

_club: list[URLPattern | URLResolver] = [
    path("members/", clubs.members, name="members"),
    path("members/<uuid:public_id>/", include(_member)),
    path("invitations/", clubs.invite, name="invitations"),
    path("invitations/<int:invitation_id>/withdraw/", clubs.withdraw_invitation, name="withdraw_invitation"),
    path("log/", clubs.audit_log, name="audit_log"),
    path("rename/", clubs.rename, name="rename_club"),
]

app_name = "accounts"
urlpatterns = [
    path("login/", authentication.by_password, name="login"),
    path("logout/", authentication.sign_out, name="logout"),
    path("code/", authentication.by_code, name="code"),
    path("guest/", authentication.as_guest, name="guest"),
    path("go/<str:token>/", authentication.personal_link, name="link"),
    path("setup/<str:token>/", one_time.first_run, name="first_run"),
    path("invitation/<str:token>/", one_time.invitation, name="invitation"),
    path("rescue/<str:token>/", one_time.rescue, name="rescue"),
    path("profile/", profile.profile, name="profile"),
    path("profile/password/", profile.password, name="password"),
    path("profile/avatar/", avatars.change, name="change_avatar"),
    path("profile/anonymise/", profile.anonymise, name="anonymise"),
    re_path(r"^avatars/(?P<digest>[0-9a-f]{32})\.jpg$", avatars.uploaded, name="avatar"),
    path("avatars/<int:colour>-<int:glyph>.svg", avatars.generated, name="default_avatar"),
    path("new-club/", clubs.create, name="new_club"),
    path("clubs/<slug:slug>/", include(_club)),
]
