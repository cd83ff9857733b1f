"""Reading the concordance's pages as a user does: by their links and numbers."""

import re
from urllib.parse import urljoin

from lxml import html

from tests.webapp.runs.fixtures import page_text


def opened(client, url):
    page = html.fromstring(page_text(client.get(url)))
    for link in page.iter("a"):
        link.set("href", urljoin(url, link.get("href")))
    return page


def texts(page, path):
    return [" ".join(each.text_content().split()) for each in page.xpath(path)]


def lines_at(client, url):
    """How many lines the page says that it has, which must be as many as it exports."""
    page = opened(client, url)
    total = number(texts(page, "//h2/*[@role='status']")[0])
    assert len(page.xpath("//ol[@class='kwic' or @class='passages']/li")) == min(total, 50)
    for export in page.xpath("//a[contains(@href, 'lines.csv')]/@href"):
        assert len(client.get(export).content.splitlines()) == total + 1
    return total


def number(text):
    return int(re.search(r"\d[\d,]*", text)[0].replace(",", ""))


def word_id(run, word):
    return run.result.dictionary["word"].index_of(word)
