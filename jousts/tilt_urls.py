from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
in_campaign: list[URLPattern] = []
