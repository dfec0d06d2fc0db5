from django.urls import path

from . import views

urlpatterns = [
    path("m/<slug:slug>/", views.replay, name="replay"),
    path("m/<slug:slug>/picture.png", views.match_picture, name="match_picture"),
    path("m/<slug:slug>/share/", views.share_result, name="share_result"),
    path("m/<slug:slug>/frames/", views.hand_frames, name="frames"),
    path("m/<slug:slug>/review/", views.review, name="review"),
    path("m/<slug:slug>/review/ask/", views.ask, name="ask_review"),
    path("m/<slug:slug>/again/", views.retry, name="retry"),
    path("m/<slug:slug>/compared/", views.compared, name="compared"),
]
