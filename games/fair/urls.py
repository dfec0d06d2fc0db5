from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [path("fair/", TemplateView.as_view(template_name="fair/explained.html"), name="fair")]
public = ["/fair/"]
