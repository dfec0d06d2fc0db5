from django.urls import path

from . import views

urlpatterns = [
    path("name/", views.identity, name="identity"),
    path("accounts/password/reset/", views.forgot_password),
]
