from django.urls import path

from . import listing, quick

urlpatterns = [
    path("lobby/", listing.lobby, name="lobby"),
    path("quick/", quick.quick_match, name="quick_match"),
    path("quick/check/", quick.check, name="quick_check"),
    path("quick/with/<slug:slug>/", quick.party, name="party"),
]
public = ["/lobby/"]
