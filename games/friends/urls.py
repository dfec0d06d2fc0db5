from django.urls import path

from . import inviting, views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/<slug:slug>/", views.friend, name="friend"),
    path("friends/<slug:slug>/invite/", inviting.invite, name="invite"),
    path("friends/<slug:slug>/invitation/", inviting.invitation, name="invitation"),
    path("friends/<slug:slug>/watch/", inviting.watch, name="watch_friend"),
    path("t/<slug:slug>/friends/", inviting.friends_at, name="friends_at"),
]
