import re
from email.message import Message
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.programs import wait_for


class Visitor:
    """Someone with cookies, at a running site."""

    def __init__(self, url, cookies=None, headers=()):
        self.url, self.cookies, self.headers = (
            url,
            CookieJar() if cookies is None else cookies,
            dict(headers),
        )
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.page = self.path = ""

    @classmethod
    def returning(cls, url, cookies):
        """With these cookies, by name, from an earlier visit."""
        headers = Message()
        for name, value in cookies.items():
            headers["Set-Cookie"] = f"{name}={value}; Path=/"
        visitor = cls(url)
        visitor.cookies.extract_cookies(SimpleNamespace(info=lambda: headers), Request(url))
        return visitor

    def open(self, path, fields=None, live=False):
        token = next((cookie.value for cookie in self.cookies if cookie.name == "csrftoken"), "")
        headers = {**self.headers, "X-CSRFToken": token, **({"HX-Request": "true"} if live else {})}
        body = None if fields is None else urlencode(fields, doseq=True).encode()
        with self.opener.open(Request(self.url + path, body, headers), timeout=60) as reply:
            self.page, self.path = reply.read().decode(), reply.url.removeprefix(self.url)
        return self.page

    def start(self, drill):
        self.open("/trainer/")
        wait_for(lambda: 'id="preparing"' not in self.open("/trainer/start/", {"drill": drill}))

    def answer(self):
        """Fold, or go on after a mistake. Returns how many answers the site has acknowledged."""
        number = re.search(r'name="number" value="(\d+)"', self.page)[1]
        choice = "next" if 'value="next"' in self.page else "0"
        page = self.open(self.path, {"choice": choice, "number": number}, live=True)
        return int(re.search(r"of (\d+) right", page)[1])

    def history(self):
        return self.open("/trainer/history.csv").splitlines()[1:]
