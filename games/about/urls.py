from django.urls import path

from . import views

urlpatterns = [
    path("about/", views.about, name="about"),
    path("privacy/", views.privacy, name="privacy"),
    path("sitemap.xml", views.sitemap),
    path("robots.txt", views.robots),
]
public = ["/about/", "/privacy/"]
