from django.urls import path

from apps.ui.editors import editors

urlpatterns = [path("editors/", editors, name="editors")]
