from django.urls import URLPattern

app_name = "scorekeeping"
urlpatterns: list[URLPattern] = []
