from django.urls import include, path

from tournaments.members.views import lists, merging, workplaces

_club = [
    path("members/import/", lists.import_list, name="import"),
    path("members/export/", lists.export_list, name="export"),
    path("members/duplicates/", merging.duplicates, name="duplicates"),
    path("members/<uuid:public_id>/details/", lists.change_details, name="details"),
    path("members/<uuid:public_id>/admit/", lists.admit, name="admit"),
    path("members/<uuid:public_id>/merge/", merging.merge, name="merge"),
    path("members/<uuid:public_id>/unmerge/", merging.undo, name="unmerge"),
    path("workplaces/", workplaces.listing, name="workplaces"),
    path("workplaces/<int:pk>/", workplaces.workplace, name="workplace"),
]

app_name = "members"
urlpatterns = [path("clubs/<slug:slug>/", include(_club))]
