from django.urls import path

from . import learning, views
from .short_lessons import LESSONS

urlpatterns = [
    path("learn/", learning.learn, name="learn"),
    path("learn/<slug:name>/", learning.short_lesson, name="short_lesson"),
    path("lesson/", views.lesson, name="lesson"),
    path("lesson/first-match/", views.first_match, name="first_match"),
]
public = ["/learn/", "/lesson/", *(f"/learn/{name}/" for name in LESSONS)]
