"""CoNLL-U, the format of Universal Dependencies."""

from pathlib import Path

import numpy as np
import polars as pl

from analysis.discovery.segmentation import NOT_A_WORD
from analysis.drafts import whole_file
from analysis.messages import Progress
from analysis.results.exports.kinds import Kinds
from analysis.results.exports.sentences import MAX_TOKENS, Batch
from analysis.results.exports.tables import BETWEEN_NOTES, token_facts
from analysis.results.places import documents_at, places
from analysis.results.run import Run
from analysis.results.stretches import stretches

_IDS = pl.Series("id", range(1, MAX_TOKENS + 1)).cast(pl.String)


def write_conllu(run: Run, path: Path, kinds: Kinds, progress: Progress) -> None:
    with whole_file(path) as file:
        latest = -1
        for batch, facts in token_facts(run, kinds, progress):
            after = run.tokens.between(batch.ends[-1], batch.ends[-1] + 1).starts
            spaced = np.append(batch.starts[1:] > batch.ends[:-1], not len(after))
            starts, ends = batch.starts[batch.firsts], batch.ends[batch.lasts]
            documents = documents_at(run, starts)
            notes = facts.get_column("commentary", default=facts["kind"].clear(facts.height))
            sentences = places(run, starts, ends=ends).with_columns(
                sentence=facts["sentence"][batch.firsts],
                text=batch.joined(run.codes, " ", spaced),
                commentary=batch.gathered(notes, BETWEEN_NOTES),
                number=documents + 1,
                opens_document=np.diff(documents, prepend=latest) > 0,
                opens_paragraph=batch.opens_paragraph[batch.firsts],
            )
            comments = sentences.select(_comments()).to_series()
            lines = _lines(run, batch, comments, _other(facts["kind"], spaced))
            lines.write_csv(file, include_header=False, separator="\t", quote_style="never")
            latest = documents[-1]


def _lines(run: Run, batch: Batch, comments: pl.Series, other: pl.Series) -> pl.DataFrame:
    """A row a token. A sentence's first has the comments before it, and its last a blank line."""
    numbers = np.arange(len(batch.starts))
    ids = _IDS.gather(numbers - np.maximum.accumulate(numbers * batch.opens_sentence))
    forms = stretches(run.codes, batch.starts, batch.ends).alias("form")
    return pl.DataFrame([ids.scatter(batch.firsts, comments + "1"), forms]).with_columns(
        _one_line(pl.col("form")) if run.settings.units == "words" else "form",
        lemma=pl.lit("_"),
        tag=_tags(forms, np.flatnonzero(batch.words == NOT_A_WORD)),
        unknown=pl.lit("\t".join("_____")),
        other=other.scatter(batch.lasts, other[batch.lasts] + "\n"),
    )


def _other(kinds: pl.Series, spaced: np.ndarray) -> pl.Series:
    other = pl.Series(["SpaceAfter=No", "_"]).gather(spaced.view(np.uint8))
    named = kinds.is_not_null().arg_true()
    both = "Kind=" + kinds[named].str.replace_all(r"[\s|=]", "_") + "|" + other[named]
    return other.scatter(named, both.str.strip_suffix("|_"))


def _tags(tokens: pl.Series, by_rule: np.ndarray) -> pl.Series:
    """Only punctuation and numbers have a part of speech that is known without a tagger."""
    token = pl.first()
    tag = (
        pl.when(token.str.contains(r"^\p{P}"))
        .then(pl.lit("PUNCT"))
        .when(token.str.contains(r"^[\d.,．]+$"))
        .then(pl.lit("NUM"))
        .otherwise(pl.lit("_"))
    )
    unknown = pl.repeat("_", len(tokens), eager=True)
    return unknown.scatter(by_rule, tokens.gather(by_rule).to_frame().select(tag).to_series())


def _comments() -> pl.Expr:
    def comment(name: str, column: str) -> pl.Expr:
        value = _one_line(pl.col(column))
        return pl.when(value != "").then(f"# {name} = " + value + "\n")

    opening = pl.format("# newdoc id = {}\n", "number") + comment("title", "document").fill_null("")
    return pl.concat_str(
        pl.when("opens_document").then(opening),
        pl.when("opens_paragraph").then(pl.lit("# newpar\n")),
        pl.format("# sent_id = {}\n", "sentence"),
        comment("citation", "citation"),
        comment("commentary", "commentary"),
        pl.format("# text = {}\n", _one_line(pl.col("text"))),
        ignore_nulls=True,
    )


def _one_line(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[\s\p{Cc}]+", " ").str.strip_chars()
