from django.urls import path

from . import views

urlpatterns = [
    path("me/", views.my_account, name="my_account"),
    path("me/data.json", views.download, name="download_my_data"),
    path("me/delete/", views.delete, name="delete_my_account"),
]
