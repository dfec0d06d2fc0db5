from django.urls import path

from . import learning, views

urlpatterns = [
    path("learn/", learning.learn, name="learn"),
    path("learn/<slug:name>/", learning.short_lesson, name="short_lesson"),
    path("lesson/", views.lesson, name="lesson"),
    path("lesson/first-match/", views.first_match, name="first_match"),
]
