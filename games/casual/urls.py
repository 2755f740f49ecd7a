from django.urls import URLPattern

app_name = "casual"
urlpatterns: list[URLPattern] = []
