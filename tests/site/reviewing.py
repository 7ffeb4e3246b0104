"""Uploading hands and running their jobs, for the tests of the review."""

from django.core.files.uploadedfile import SimpleUploadedFile

from apps.jobs.models import Job
from apps.jobs.runner import run_job
from apps.review.models import RealDecision
from tests.engine.hands import stars_hand

THREE = stars_hand(1) + stars_hand(2, "7h 2d", minute=1) + stars_hand(3, "Kh Kd", minute=2)
PASSWORD = "a long and odd phrase"


def grade_everything():
    while job := next(iter(Job.objects.in_line(is_long=True)), None):
        run_job(job.pk)


def upload(client, text=THREE, **fields):
    file = SimpleUploadedFile("hands.txt", text if isinstance(text, bytes) else text.encode())
    return client.post("/review/", {"file": file, **fields}, follow=True)


def graded(client, text=THREE):
    path = upload(client, text).context["tournament"].get_absolute_url()
    grade_everything()
    return path


def costs():
    return list(RealDecision.objects.order_by("hand", "move").values_list("cost", flat=True))
