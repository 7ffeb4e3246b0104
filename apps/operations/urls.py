from django.contrib.sitemaps.views import sitemap
from django.urls import path
from django.views.generic import TemplateView

from apps.operations.sitemaps import PageSitemap

urlpatterns = [
    path(
        "robots.txt",
        TemplateView.as_view(template_name="operations/robots.txt", content_type="text/plain"),
    ),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": PageSitemap}}, name="sitemap"),
]
