"""SentencePiece's unigram model, trained on the Han runs of a zip of texts and applied to them."""

import io
import os
import sys
import zipfile

import regex
import sentencepiece


def segment(runs: list[str], vocabulary: int, max_length: int) -> list[list[str]]:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(runs),
        model_writer=model,
        model_type="unigram",
        vocab_size=vocabulary,
        hard_vocab_limit=False,
        max_sentencepiece_length=max_length,
        character_coverage=1.0,
        add_dummy_prefix=False,
        normalization_rule_name="identity",
        num_threads=os.cpu_count(),
        minloglevel=2,
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return processor.encode(runs, out_type=str, num_threads=os.cpu_count())


if __name__ == "__main__":
    path, vocabulary, max_length = sys.argv[1:]
    with zipfile.ZipFile(path) as archive:
        text = "\n".join(archive.read(name).decode() for name in archive.namelist())
    segment(regex.findall(r"\p{Han}+", text), int(vocabulary), int(max_length))
