"""From boundary probabilities to a dictionary and tokens: a word is what lies between two cuts."""

import numpy as np
import polars as pl

from analysis.discovery.candidates import frequent_strings
from analysis.discovery.findings import Discovery
from analysis.discovery.groundwork import Groundwork
from analysis.discovery.model import Model
from analysis.discovery.priors import Knowledge
from analysis.discovery.settings import Settings
from analysis.discovery.significance import significance
from analysis.discovery.trie import Strings
from analysis.discovery.units import UNKNOWN, Alphabet
from analysis.kernels import kernel


def gather(
    codes: np.ndarray,
    alphabet: Alphabet,
    boundaries: np.ndarray,
    settings: Settings,
    knowledge: Knowledge,
    threads: int,
) -> Discovery:
    """The words are those of even odds, so that another threshold cuts as it does in `terms`."""
    boundaries[knowledge.places.forced], boundaries[knowledge.places.barred] = 1, 0
    atoms = alphabet.encode(codes)
    singles = frequent_strings(atoms.ids, 1, 1, threads)
    columns = _pieces(atoms.ids, atoms.starts, boundaries)
    pieces = (
        pl.DataFrame(dict(zip(("start", "length", "hash"), columns, strict=True)))
        .group_by("hash", maintain_order=True)
        .agg(pl.first("start", "length"), pl.len())
        .filter(pl.col("length") <= settings.max_length)
    )
    starts = np.append(singles.starts, pieces["start"]).astype(np.uint32)
    lengths = np.append(singles.lengths, pieces["length"]).astype(np.uint8)
    ground = Groundwork(
        atoms, Strings(atoms.ids, starts, lengths), int(lengths.sum()), alphabet, knowledge
    )

    del atoms, columns
    shards = alphabet.shards(codes)
    lattices = ground.lattices(shards, threads)
    counts = np.bincount(ground.nodes[len(singles.starts) :], pieces["len"], ground.trie.size)
    probabilities = ground.priors.estimate(
        counts * (ground.candidates | (ground.trie.lengths == 1))
    )
    scores = significance(lattices, probabilities)
    dictionary, nodes = ground.dictionary(
        probabilities > 0, lattices.occurrences, probabilities, scores
    )
    segmentation = Model(ground.trie, nodes, dictionary.statistics).segment_shards(
        shards,
        lattices.surrendered(),
        settings.cut_threshold,
        threads,
        knowledge.places,
        boundaries,
    )
    candidates = int(np.count_nonzero(lattices.occurrences[ground.candidates]))
    return Discovery(dictionary, segmentation, candidates, ground.priors.notices())


@kernel
def _pieces(
    ids: np.ndarray, starts: np.ndarray, boundaries: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first atom, the length and a hash of each stretch of units between two cuts."""
    firsts, lengths = np.empty((2, len(ids)), np.uint32)
    hashes = np.empty(len(ids), np.uint64)
    last, in_run = -1, False
    for atom, unit in enumerate(ids):
        if unit >= UNKNOWN:
            if not in_run or boundaries[starts[atom]] > 0.5:
                last += 1
                firsts[last], lengths[last], hashes[last] = atom, 0, 0
            lengths[last] += 1
            mixed = (hashes[last] + unit) * np.uint64(0x9E3779B97F4A7C15)
            hashes[last] = mixed ^ mixed >> np.uint64(32)
        in_run = unit >= UNKNOWN
    return firsts[: last + 1], lengths[: last + 1], hashes[: last + 1]
