"""A run: the text that was read, the words found in it, and its segmentation."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from os import PathLike
from pathlib import Path

import numpy as np
import polars as pl

from analysis.corpus import (
    Corpus,
    Document,
    Variants,
    adapt_to_text,
    documents_from_frame,
    select_layer,
)
from analysis.corpus.codes import from_codes, to_codes
from analysis.discovery.corrections import (
    Correction,
    Places,
    flatten_corrections,
    locate,
    mend,
    name,
)
from analysis.discovery.findings import Discovery
from analysis.discovery.model import Model, WordStatistics
from analysis.discovery.priors import Knowledge
from analysis.discovery.segmentation import NOT_A_WORD, Tokens
from analysis.discovery.settings import Settings
from analysis.discovery.vocabulary import Vocabulary
from analysis.discovery.words.grain import WordsModel
from analysis.kernels import thread_count
from analysis.messages import Message
from analysis.results import folder
from analysis.results.spaced import SegmentedText

WORD_COLUMNS = ("rank", "word", "count", "probability", "significance")


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """All documents are one text, joined by line ends; every offset counts its code points.

    `dictionary` has a row for each word, single unit and tentative word, in the order of their
    ids. `boundaries` has, for each code point, the probability of a boundary just before it.
    `priors` is a copy of the lists and the variant table, kept as columns since they can be long.
    `model` has the arrays of the `words` grain, which needs more than its dictionary.
    """

    settings: Settings
    summary: dict[str, int]
    notices: list[Message]
    version: str
    priors: pl.DataFrame
    documents: pl.DataFrame
    dictionary: pl.DataFrame
    codes: np.ndarray
    tokens: Tokens
    boundaries: np.ndarray
    correction_table: pl.DataFrame | None = None
    model: dict[str, np.ndarray] | None = None

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Run":
        return cls(**folder.read(Path(path)))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the run folder, which is whole or absent whatever happens meanwhile."""
        segmented = SegmentedText(self.codes, self.tokens, self.boundaries)
        with folder.writing(Path(path)) as draft, ThreadPoolExecutor(1) as beside:
            written = beside.submit(segmented.write, draft / "segmented.txt")
            folder.write(draft, vars(self))
            self.words.write_csv(draft / "words.csv")
            written.result()

    def __repr__(self) -> str:
        return "<Run of {words:,} words in {characters:,} characters>".format(**self.summary)

    @property
    def words(self) -> pl.DataFrame:
        """The dictionary's words of two or more units, most significant first."""
        return self.dictionary.filter(pl.col("rank").is_not_null()).select(WORD_COLUMNS)

    @property
    def known(self) -> list[str]:
        return self.priors["known"][0].to_list()

    @property
    def forbidden(self) -> list[str]:
        return self.priors["forbidden"][0].to_list()

    @property
    def training(self) -> list[list[str]]:
        return [line.split("\t") for line in self.priors["training"][0]]

    @property
    def corrections(self) -> list[Correction]:
        table = self.correction_table
        return [] if table is None else flatten_corrections(table.iter_rows())

    @cached_property
    def variants(self) -> Variants:
        return Variants.parse(self.priors["variants"][0])

    def text(self, start: int, end: int) -> str:
        return from_codes(self.codes[start:end])

    def document(self, index: int) -> Document:
        row = self.documents[index]
        text = self.text(row["start"][0], row["end"][0])
        return documents_from_frame(row.with_columns(text=pl.lit(text)))[0]

    def cut(self, start: int, end: int, threshold: float) -> Tokens:
        """Whole runs of the text, cut where a boundary's probability exceeds `threshold`."""
        folded = self.variants.fold_codes(self.codes[start:end])
        places = self._places.between(start, end)
        tokens = self._model.recut(folded, np.array(self.boundaries[start:end]), threshold, places)
        tokens = self._mended(tokens, places, folded)
        return Tokens(tokens.starts + start, tokens.ends + start, tokens.words)

    def segment(
        self, texts: str | Corpus | Iterable[Document], threads: int | None = None
    ) -> SegmentedText:
        """Applies this run's model to other texts."""
        text = texts if isinstance(texts, str) else joined(layer_of(texts, self.settings))
        codes = to_codes(text)
        folded, (places, _) = self.variants.fold_codes(codes), locate(self.corrections, codes)
        threads = thread_count(threads)
        if found := self._words_of(folded, places, threads):
            tokens, boundaries = found.segmentation
            ids = [self._ids.get(key, NOT_A_WORD) for key in found.dictionary.keys]
            tokens = tokens._replace(words=np.array([*ids, NOT_A_WORD], np.int32)[tokens.words])
        else:
            threshold = self.settings.cut_threshold
            model = self._extend_model(folded) if self.known else self._model
            tokens, boundaries = model.segment(folded, threshold, threads, places)
            tokens.words[tokens.words >= self.dictionary.height] = NOT_A_WORD
        return SegmentedText(codes, self._mended(tokens, places, folded), boundaries)

    def _words_of(self, folded: np.ndarray, places: Places, threads: int) -> Discovery | None:
        """The `words` grain is not bound to its dictionary: another text has new words."""
        if not self.model:
            return None
        knowledge = Knowledge.about(
            folded, self.variants, self.known, self.forbidden, self.training, places
        )
        return self._words_model.segment(folded, self.settings, knowledge, threads)

    @cached_property
    def _words_model(self) -> WordsModel:
        return WordsModel.from_arrays(self.model or {}, self.settings.units)

    def _mended(self, tokens: Tokens, places: Places, folded: np.ndarray) -> Tokens:
        tokens, made = mend(tokens, places, folded, self.settings.units)
        if made:
            name(tokens, made, self._ids)
        return tokens

    @cached_property
    def _places(self) -> Places:
        return locate(self.corrections, self.codes)[0]

    @cached_property
    def _ids(self) -> dict[str, int]:
        return dict(self.dictionary.select("key", "id").iter_rows())

    @cached_property
    def _model(self) -> Model:
        return self._build_model(self.dictionary)

    def _build_model(self, dictionary: pl.DataFrame) -> Model:
        columns = dictionary.select("probability", "occurrences", "known")
        statistics = WordStatistics(*(column.to_numpy() for column in columns))
        return Model.of_words(dictionary["key"].to_list(), statistics, self.settings.units)

    def _extend_model(self, folded: np.ndarray) -> Model:
        """The model, with the known words that the run's text lacks as its rarest words."""
        spellings = adapt_to_text(self.known, folded, self.variants).values()
        keys = Vocabulary(list(chain.from_iterable(spellings)), self.settings.units).keys()
        added = pl.DataFrame({"key": [key for key in keys if key and key not in self._ids]})
        if added.is_empty():
            return self._model
        forbidden = chain.from_iterable(
            adapt_to_text(self.forbidden, folded, self.variants).values()
        )
        forbidden_keys = Vocabulary(list(forbidden), self.settings.units).keys()
        probabilities = self.dictionary["probability"]
        added = (
            added.unique(maintain_order=True)
            .filter(~pl.col("key").is_in(forbidden_keys))
            .with_columns(
                probability=probabilities.filter(probabilities > 0).min(),
                occurrences=pl.lit(0, pl.Int64),
                known=True,
            )
        )
        return self._build_model(pl.concat([self.dictionary.select(added.columns), added]))


def layer_of(corpus: Corpus | Iterable[Document], settings: Settings) -> list[Document]:
    return select_layer(corpus.documents if isinstance(corpus, Corpus) else corpus, settings.layer)


def joined(documents: Iterable[Document]) -> str:
    return "\n".join(document.text for document in documents)
