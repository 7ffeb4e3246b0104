import gzip
import json
import re

from tests.programs import ROOT


def test_the_sitemap_keeps_every_page_of_the_first_release(client):
    replies = gzip.decompress((ROOT / "tests/released/8908dfb/replies.json.gz").read_bytes())
    paths = re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    assert set(json.loads(replies)["sitemap"]) <= set(paths)


def test_crawlers_are_given_the_address_that_they_came_by(client):
    assert "Sitemap: https://testserver/sitemap.xml" in client.get("/robots.txt", secure=True).text
    assert "<loc>https://testserver/</loc>" in client.get("/sitemap.xml", secure=True).text
