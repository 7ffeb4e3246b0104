import os

from django.core.signals import request_finished
from django.core.wsgi import get_wsgi_application

from pokerweb.warming import warm_engine, warm_pages

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")
application = get_wsgi_application()
warm_engine()
warm_pages()

from apps.operations.pruning import prune_when_due  # noqa: E402 (models need Django set up)

request_finished.connect(prune_when_due)
