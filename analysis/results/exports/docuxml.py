"""DocuXML, from which DocuSky builds a database."""

from pathlib import Path

import polars as pl

from analysis.messages import Progress
from analysis.results.exports.documents import file_names, write_documents
from analysis.results.exports.escaping import around, escape, escaped, xml_name
from analysis.results.exports.kinds import Kinds, tags_by_word
from analysis.results.exports.markup import (
    DECLARATION,
    Marks,
    cite_paragraphs,
    escaped_metadata,
    marked_up,
)
from analysis.results.places import placed
from analysis.results.run import Run

_TAGS = {"person": "PersonName", "place": "LocName", "office": "Office", "date": "Date"}
_CUSTOM = "Udef_"
_FIELDS = {"author": "author", "work": "compilation_name", "date": "time_orig_str"}


def write_docuxml(run: Run, path: Path, kinds: Kinds, progress: Progress) -> None:
    tags, corpus = tags_by_word(run, kinds, _TAGS, _CUSTOM), escape(path.stem)
    fields = escaped_metadata(run)
    document = pl.format(
        '<document filename="{}"><corpus>{}</corpus><title>{}</title>{}<doc_content>\n',
        escaped(pl.lit(file_names(run.documents["title"]))),
        pl.lit(corpus),
        fields.pop("title"),
        _metadata(fields),
    )
    lines = cite_paragraphs(run)
    paragraph = pl.format('<Paragraph Title="{}">', escaped("citation"))
    note = pl.format("<Comment><CommentItem>{}</CommentItem></Comment>", escaped("text"))
    pieces = marked_up(
        run,
        progress,
        files=run.documents["start"].head(1).to_numpy(),
        opening=[
            Marks.of(run.documents, "start", document),
            Marks.of(lines, "start", paragraph),
        ],
        between=(Marks.of(placed(run, "notes"), "offset", note),),
        closing=[
            Marks.of(lines, "end", "</Paragraph>\n"),
            Marks.of(run.documents, "end", "</doc_content></document>\n"),
        ],
        token_tags=("<" + tags + ">", "</" + tags + ">"),
    )
    head = f"{DECLARATION}<ThdlPrototypeExport>\n{_declared(corpus, tags)}<documents>\n"
    write_documents(
        path,
        pieces,
        pl.Series([path.stem]),
        ".xml",
        (head, "</documents>\n</ThdlPrototypeExport>\n"),
    )


def _declared(corpus: str, tags: pl.Series) -> str:
    """DocuSky analyses a custom tag only if the corpus declares it."""
    declarations = "".join(
        f'<spotlight category="{tag}" sub_category="-" display_order="{number}"'
        f' title="{tag.removeprefix(_CUSTOM)}"/>\n'
        f'<tag type="contentTagging" name="{tag}" default_category="{tag}"'
        ' default_sub_category="-"/>\n'
        for number, tag in enumerate(tags.drop_nulls().unique().sort(), 1)
        if tag.startswith(_CUSTOM)
    )
    return (
        f'<corpus name="{corpus}"><feature_analysis>\n{declarations}</feature_analysis></corpus>\n'
    )


def _metadata(fields: dict[str, pl.Expr]) -> pl.Expr:
    def element(tag: str, *content: pl.Expr) -> pl.Expr:
        return around(f"<{tag}>", f"</{tag}>", *content)

    standard = [element(_FIELDS[name], fields[name]) for name in fields if name in _FIELDS]
    custom = [element(_CUSTOM + xml_name(n), fields[n]) for n in fields if n not in _FIELDS]
    return pl.concat_str(*standard, element("xml_metadata", *custom))
