"""Plain text: each line that is not blank is a paragraph."""

from analysis.corpus.document import Document
from analysis.corpus.draft import paragraphs
from analysis.corpus.files import InputFile
from analysis.corpus.wrapping import join_lines, wrap_width


def read(file: InputFile) -> list[Document]:
    file.report.looks_wrapped = wrap_width(file.text) is not None
    text = join_lines(file.text) if file.options.join_lines else file.text
    return [Document(file.stem, paragraphs(text))]
