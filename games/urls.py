from django.urls import include, path

from .guide.views import how_to_play
from .records import download_record
from .tables import handover, joining, views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.play, name="play"),
    path("join/", joining.join, name="join"),
    path("how-to-play/", how_to_play, name="how_to_play"),
    path("t/<slug:slug>/", views.table, name="table"),
    path("t/<slug:slug>/sit/", views.sit, name="sit"),
    path("t/<slug:slug>/leave/", views.leave, name="leave"),
    path("t/<slug:slug>/seat-link/", handover.offer, name="seat_link"),
    path("t/<slug:slug>/seat/<str:token>/", handover.accept, name="take_seat"),
    path("", include("games.groups.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.stats.urls")),
    path("", include("games.people.urls")),
    path("", include("games.fair.urls")),
    path("", include("games.lesson.urls")),
    path("", include("games.review.urls")),
    path("m/<slug:slug>/record.json", download_record, name="record"),
]
