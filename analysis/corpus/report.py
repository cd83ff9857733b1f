"""What an import yields: the documents, and an account of every file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from analysis.corpus.document import Document
from analysis.messages import Message, translatable

# What readers of several formats leave out.
CONTENTS = translatable("Contents lists and navigation in {file} were left out.")
FOOTNOTES = translatable("The footnotes of {file} were left out.")
ANNOTATIONS = translatable("The annotations in {file} were left out.")


@dataclass(slots=True)
class FileReport:
    """How one file was read, or in `error` why it was not."""

    name: str
    format: str = ""
    encoding: str = ""
    columns: list[str] = field(default_factory=list)
    text_column: str | None = None
    damaged: int = 0
    looks_wrapped: bool = False
    documents: int = 0
    left_out: list[Message] = field(default_factory=list)
    error: Message | None = None
    # Some of its rows could not be parsed, and `left_out` says which.
    partial: bool = False
    # For each document, an integer that identifies its row or element under any reading options.
    positions: Sequence[int] = field(default=(), repr=False)

    @property
    def failed(self) -> bool:
        """An empty file has an error too, but nothing in it was lost."""
        return self.error is not None and self.error.template != "{file} is empty."


@dataclass(repr=False)
class Corpus:
    documents: list[Document]
    files: list[FileReport] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)

    def __repr__(self) -> str:
        characters = sum(len(document.text) for document in self.documents)
        return f"<Corpus of {len(self.documents):,} documents, {characters:,} characters>"


def notices(files: list[FileReport], *, joined: bool) -> list[Message]:
    """What to tell the user. Every loss is named; what is routine is said once for many files."""
    losses: list[Message] = []
    routine: dict[str, list[Message]] = defaultdict(list)
    for file in files:
        remarks = list(file.left_out)
        if file.error:
            (losses if file.failed else remarks).append(file.error)
        elif file.damaged:
            losses.append(
                Message(
                    "Damaged characters in {file} are shown as �: {count}.",
                    {"file": file.name, "count": file.damaged},
                )
            )
        if file.looks_wrapped and not joined:
            remarks.append(
                Message(
                    "{file} seems to be cut into lines of one width."
                    " Join its lines to find the words that cross them.",
                    {"file": file.name},
                )
            )
        for remark in remarks:
            routine[remark.template].append(remark)
    for alike in routine.values():
        losses += alike if len(alike) <= 3 else [alike[0], _and_others(alike[1:])]
    return losses


def _and_others(alike: list[Message]) -> Message:
    names = [str(message.values["file"]) for message in alike]
    shown = ", ".join(names if len(names) <= 5 else [*names[:4], "…", names[-1]])
    return Message("Likewise {count} more: {files}.", {"count": len(names), "files": shown})
