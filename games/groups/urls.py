from django.urls import path

from . import identity, members_page, overview, planning, views

urlpatterns = [
    path("majlis/new/", views.new_group, name="new_group"),
    path("majlis/<slug:slug>/", views.group, name="group"),
    path("majlis/<slug:slug>/standings/", overview.overview, name="standings"),
    path("majlis/<slug:slug>/members/", members_page.members, name="members"),
    path("majlis/<slug:slug>/sit/", views.sit, name="sit_in_group"),
    path("majlis/<slug:slug>/tables/<int:number>/", views.watch, name="watch_in_group"),
    path("majlis/<slug:slug>/who/", identity.who, name="who"),
    path("majlis/<slug:slug>/plan/", planning.plan, name="plan"),
    path("majlis/<slug:slug>/plan.ics", planning.calendar, name="calendar"),
    path("majlis/<slug:slug>/call/", planning.answer_call, name="answer_call"),
    path("majlis/<slug:slug>/evening.png", overview.evening_picture, name="evening_picture"),
    path("t/<slug:slug>/standings/", views.table_standings, name="table_standings"),
    path("t/<slug:slug>/wait/", views.wait, name="wait_in_line"),
]
