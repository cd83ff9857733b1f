"""The paper's algorithm from end to end, which keeps long names, titles and formulas whole."""

import numpy as np

from analysis.discovery import stages
from analysis.discovery.candidates import frequent_strings
from analysis.discovery.em import fit
from analysis.discovery.findings import Discovery
from analysis.discovery.groundwork import Groundwork, count_units
from analysis.discovery.model import Model
from analysis.discovery.priors import Knowledge
from analysis.discovery.settings import Settings
from analysis.discovery.significance import selection_threshold, significance, tentative_threshold
from analysis.discovery.units import Alphabet
from analysis.messages import Progress, reported

# The likelihood hardly changes when a chance pair of words (of-the) takes counts from its parts, so
# plain EM leaves such pairs where the raw counts put them. The first iterations therefore double
# every token's weight, which starves a string that is not twice as common as its parts predict.
_FIT = (2, 2, 2, 2, 2, 1, 1, 1, 1)
_REFIT = (1, 1)


def discover_terms(
    codes: np.ndarray, settings: Settings, knowledge: Knowledge, threads: int, progress: Progress
) -> Discovery:
    """Discovers the words of a folded text, and segments it."""
    alphabet = Alphabet(settings.units)
    atoms = alphabet.encode(codes)
    units = count_units(atoms, settings.units)

    progress(stages.COUNTING, 0.1)
    min_count = settings.min_count_for(len(codes))
    frequent = frequent_strings(atoms.ids, settings.max_length, min_count, threads)
    ground = Groundwork(atoms, frequent, len(frequent.starts), alphabet, knowledge)
    del atoms, frequent  # They make room for the lattices.

    progress(stages.COUNTING, 0.2)
    shards = alphabet.shards(codes)
    lattices = ground.lattices(shards, threads)
    priors, candidates, occurrences = ground.priors, ground.candidates, lattices.occurrences
    tested = int(np.count_nonzero(occurrences[candidates]))

    counts = fit(
        lattices, occurrences, priors.estimate, reported(_FIT, progress, stages.FITTING, 0.3, 0.7)
    )
    progress(stages.SELECTING, 0.7)
    first_scores = significance(lattices, priors.estimate(counts))
    threshold = selection_threshold(settings.selection, tested, units)
    # Not before the fit: fragments of these phrases (封府 of 開封府) would inherit their counts.
    counts[priors.absorbing] = first_scores[priors.absorbing] = 0
    counts[candidates & ~priors.vouched & (first_scores <= threshold)] = 0
    counts[priors.full_names] = occurrences[priors.full_names]
    counts = fit(
        lattices, counts, priors.estimate, reported(_REFIT, progress, stages.SELECTING, 0.75, 0.85)
    )
    probabilities = priors.estimate(counts)
    selected = probabilities > 0
    scores = np.where(selected, significance(lattices, probabilities), first_scores)

    progress(stages.SEGMENTING, 0.9)
    wanted = selected | (scores > tentative_threshold())
    dictionary, nodes = ground.dictionary(wanted, occurrences, probabilities, scores)
    segmentation = Model(ground.trie, nodes, dictionary.statistics).segment_shards(
        shards, lattices.surrendered(), settings.cut_threshold, threads, knowledge.places
    )
    return Discovery(dictionary, segmentation, tested, priors.notices())
