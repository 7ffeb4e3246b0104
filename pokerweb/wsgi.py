import os

from django.core.wsgi import get_wsgi_application

from pokerweb.warming import warm_engine

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")
application = get_wsgi_application()
warm_engine()
