from django.urls import path

from . import members_page, views

urlpatterns = [
    path("majlis/new/", views.new_group, name="new_group"),
    path("majlis/<slug:slug>/", views.group, name="group"),
    path("majlis/<slug:slug>/standings/", views.standings, name="standings"),
    path("majlis/<slug:slug>/members/", members_page.members, name="members"),
    path("majlis/<slug:slug>/sit/", views.sit, name="sit_in_group"),
    path("t/<slug:slug>/standings/", views.table_standings, name="table_standings"),
    path("t/<slug:slug>/wait/", views.wait, name="wait_in_line"),
]
