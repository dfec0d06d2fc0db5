from datetime import date

from django.urls import path, register_converter

from . import views


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python, to_url = staticmethod(date.fromisoformat), staticmethod(str)


register_converter(DayConverter, "day")

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/play/", views.play_today, name="play_daily"),
    path("daily/<day:day>/", views.daily, name="day"),
    path("daily/<slug:slug>/picture.png", views.result_picture, name="daily_picture"),
    path("challenges/", views.challenges, name="challenges"),
    path("c/<slug:slug>/", views.challenge, name="challenge"),
    path("c/<slug:slug>/play/", views.play_set, name="play_set"),
]
public = ["/daily/", "/challenges/"]
