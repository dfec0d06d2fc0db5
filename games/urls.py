from importlib.util import find_spec

from django.urls import include, path

from games.apps import features

urlpatterns = [path("", include(f"{app.name}.urls")) for app in features() if find_spec(f"{app.name}.urls")]
