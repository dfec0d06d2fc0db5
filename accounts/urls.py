from django.urls import path

from . import views

urlpatterns = [path("name/", views.identity, name="identity")]
