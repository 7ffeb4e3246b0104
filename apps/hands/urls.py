from django.urls import path

from apps.hands import views

urlpatterns = [path("api/v1/histories/", views.histories)]
