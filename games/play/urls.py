from django.urls import path

from . import handover, joining, records, views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("join/", joining.join, name="join"),
    path("t/<slug:slug>/", views.table, name="table"),
    path("t/<slug:slug>/sit/", views.sit, name="sit"),
    path("t/<slug:slug>/leave/", views.leave, name="leave"),
    path("t/<slug:slug>/seat-link/", handover.offer, name="seat_link"),
    path("t/<slug:slug>/seat/<str:token>/", handover.accept, name="take_seat"),
    path("m/<slug:slug>/record.json", records.download_record, name="record"),
]
