from django.urls import path

from . import views

urlpatterns = [
    path("me/notifications/", views.notifications, name="notifications"),
    path("push/", views.subscribe, name="subscribe"),
]
