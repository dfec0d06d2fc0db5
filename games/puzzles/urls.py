from django.urls import path

from . import views

urlpatterns = [
    path("puzzles/", views.puzzles, name="puzzles"),
    path("puzzles/<slug:key>/", views.puzzle, name="puzzle"),
]
public = ["/puzzles/"]
