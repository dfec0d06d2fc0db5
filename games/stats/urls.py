from django.urls import path

from . import views

urlpatterns = [
    path("p/<slug:slug>/", views.profile, name="profile"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
public = ["/leaderboard/"]
