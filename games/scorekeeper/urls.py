from django.urls import path

from . import views

public = ["/score/"]
urlpatterns = [
    path("score/", views.sheets, name="sheets"),
    path("score/<slug:slug>/", views.sheet, name="sheet"),
    path("score/<slug:slug>/write/", views.write, name="write_sheet"),
    path("score/<slug:slug>/pen/<slug:key>/", views.take_pen, name="take_pen"),
]
