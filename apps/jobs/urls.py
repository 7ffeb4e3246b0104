from django.urls import path

from apps.jobs import views

urlpatterns = [
    path("api/v1/jobs/<uuid:job_id>/", views.job_api, name="job-api"),
    path("api/v1/jobs/<uuid:job_id>/stop/", views.stop_api, name="job-stop"),
    path("jobs/", views.own_jobs, name="jobs"),
    path("jobs/<uuid:job_id>/progress/", views.progress, name="job-progress"),
]
