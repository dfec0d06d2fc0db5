from django.contrib.admin import site
from django.urls import path

from . import views

urlpatterns = [
    path("p/<slug:slug>/card/", views.card, name="card"),
    path("t/<slug:slug>/card/<slug:area>/<slug:place>/", views.seat_card, name="seat_card"),
    path("tournaments/<slug:slug>/report/", views.report_cup, name="report_cup"),
    path("me/safety/", views.safety, name="safety"),
    path("me/safety/read/<int:up_to>/", views.understood, name="understood"),
    path("admin/", site.urls),
]
