from django.urls import path

from . import full_rules, handover, joining, last_hand, records, views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("join/", joining.join, name="join"),
    path("t/<slug:slug>/", views.table, name="table"),
    path("t/<slug:slug>/sit/", views.sit, name="sit"),
    path("t/<slug:slug>/leave/", views.leave, name="leave"),
    path("t/<slug:slug>/last-hand/", last_hand.last_hand, name="last_hand"),
    path("t/<slug:slug>/full-rules/", full_rules.full_rules, name="full_rules"),
    path("t/<slug:slug>/seat-link/", handover.offer, name="seat_link"),
    path("t/<slug:slug>/seat/<str:token>/", handover.accept, name="take_seat"),
    path("m/<slug:slug>/record.json", records.download_record, name="record"),
]
