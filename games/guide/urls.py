from django.urls import path

from . import views

urlpatterns = [path("how-to-play/", views.how_to_play, name="how_to_play")]
public = ["/how-to-play/"]
