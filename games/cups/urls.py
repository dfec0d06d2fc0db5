from django.urls import path

from . import organiser_page, views

public = ["/tournaments/"]
urlpatterns = [
    path("tournaments/", views.cups, name="cups"),
    path("tournaments/pairs/<slug:slug>/", views.pair, name="cup_pair"),
    path("tournaments/<slug:slug>/", views.cup, name="cup"),
    path("tournaments/<slug:slug>/tv/", views.cup, {"template": "cups/tv.html"}, name="cup_on_tv"),
    path("tournaments/<slug:slug>/enter/", views.enter, name="enter_cup"),
    path("tournaments/<slug:slug>/table/", views.own_table, name="own_table"),
    path("tournaments/<slug:slug>/ties/<int:pk>/", views.tie, name="tie"),
    path("tournaments/<slug:slug>/organise/", organiser_page.organise, name="organise"),
    path("tournaments/<slug:slug>/champions.png", views.champions_picture, name="cup_picture"),
]
