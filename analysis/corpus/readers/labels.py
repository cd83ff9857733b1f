"""Citations from the labels of paragraphs, which is all that MARKUS and DocuXML can hold."""

import re

from analysis.corpus.document import Citation, Document
from analysis.corpus.draft import Draft

_LABEL = re.compile(r"(?P<name>.+?) (?:卷(?P<juan>\S+) )?(?P<page>\d\w*|¶\d+)(?:–.*)?")


def cite_by_label(draft: Draft, label: str, title: str) -> str:
    """Places what is written next by a label such as `宋史 卷1 1a`, and gives the work it names."""
    draft.juan = draft.page = ""
    if not (parts := _LABEL.fullmatch(label)):
        return ""
    name, juan, page = parts.groups("")
    if page.startswith("¶"):
        # Paragraphs number themselves, and in `宋史 卷2 ¶45` 卷2 may be a plain chapter's title.
        draft.juan = juan if name == title else ""
    elif juan or name.endswith(title):
        draft.juan, draft.page = juan, page
    return name if draft.juan else ""


def with_page_ranges(document: Document) -> Document:
    """A label tells where its paragraph begins, but not where in it the pages turn."""
    following = [*document.citations[1:], Citation(0, "", "")]
    document.citations = [
        Citation(offset, juan, page and f"{page}–{after.page if after.juan == juan else ''}")
        for (offset, juan, page), after in zip(document.citations, following, strict=False)
    ]
    return document
