from django.urls import path

from . import views

urlpatterns = [
    path("lesson/", views.lesson, name="lesson"),
    path("lesson/first-match/", views.first_match, name="first_match"),
]
