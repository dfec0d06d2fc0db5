from django.urls import path, re_path

from . import links, views

urlpatterns = [
    path("name/", views.identity, name="identity"),
    path("me/guest/", views.claim_guest, name="claim_guest"),
    path("me/ways-in/", views.ways_in, name="ways_in"),
    # These stand in for allauth's own, at the same addresses.
    path("accounts/3rdparty/", views.ways_in),
    path("accounts/email/", views.Emails.as_view()),
    path("accounts/password/reset/", views.forgot_password),
    re_path(r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", links.reset_password),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", links.confirm_email),
]
