"""The fitted model of the `words` grain: boundary probabilities for any text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from analysis.discovery import stages
from analysis.discovery.em import Lattices
from analysis.discovery.groundwork import Groundwork
from analysis.discovery.known_words import find_full_names
from analysis.discovery.segmentation import mark_boundaries
from analysis.discovery.trie import NO_WORD, Strings, Trie
from analysis.discovery.units import Shards
from analysis.discovery.words.cues import Cues, leanings
from analysis.discovery.words.fitting import Weights, fit
from analysis.discovery.words.mesh import Lists, Mesh, logit
from analysis.discovery.words.styles import Style
from analysis.kernels import in_parallel
from analysis.messages import Progress, reported

_ITERATIONS = 8
_BEND = 8.0


@dataclass(frozen=True)
class Segmenter:
    trie: Trie
    style: Style
    lists: Lists
    cues: Cues
    weights: Weights

    @classmethod
    def fitted(
        cls,
        shards: Shards,
        more: Shards,
        repeated: Strings,
        ground: Groundwork,
        style: Style,
        max_length: int,
        threads: int,
        progress: Progress,
    ) -> tuple["Segmenter", np.ndarray]:
        """The model of a text and of `more`, and the text's boundary probabilities."""
        trie, priors = ground.trie, ground.priors
        lists = Lists(ground.candidates | priors.forbidden, priors.known, priors.forbidden)
        mesh_of = partial(Mesh.of, trie=trie, usable=lists.usable, span=style.span)
        meshes = shards.map(mesh_of, threads) + more.map(mesh_of, threads)
        occurrences = Lattices([mesh.lattice for mesh in meshes], trie.size, threads).occurrences
        occurrences[NO_WORD] = 0
        full_names = find_full_names(trie, priors.known, occurrences) & ~priors.forbidden
        lists = lists._replace(known=lists.known | full_names)
        cues = Cues.of(repeated, ground, meshes, occurrences, threads)
        cued = in_parallel(lambda mesh: (mesh, cues.odds(mesh, style)), meshes, threads)
        weights = fit(
            cued,
            occurrences,
            leanings(ground, meshes, occurrences, style),
            _if_any(lists),
            style,
            max_length,
            reported(range(_ITERATIONS), progress, stages.FITTING, 0.3, 0.65),
            threads,
        )
        model = cls(trie, style, lists, cues, weights)
        return model, model._boundaries(shards, cued.__getitem__, threads)

    def boundaries(self, shards: Shards, threads: int) -> np.ndarray:
        """The probability of a boundary before each code point."""

        def cued(number: int) -> tuple[Mesh, np.ndarray]:
            mesh = Mesh.of(shards[number], self.trie, self.lists.usable, self.style.span)
            return mesh, self.cues.odds(mesh, self.style)

        return self._boundaries(shards, cued, threads)

    def _boundaries(
        self, shards: Shards, cued: Callable[[int], tuple[Mesh, np.ndarray]], threads: int
    ) -> np.ndarray:
        boundaries, lists = np.zeros(shards.code_points, np.float32), _if_any(self.lists)

        def mark(number: int) -> None:
            mesh, odds = cued(number)
            posterior = self.weights.posterior(mesh, odds, lists)
            by_unit = self._calibrated(posterior.boundaries)
            if lists is not None:  # The user's word is as sure as it claims.
                vouched = mesh.covered(posterior.edges * lists.known[mesh.lattice.words]) > 0.5
                by_unit[vouched] = posterior.boundaries[vouched]
            mark_boundaries(shards[number], by_unit, boundaries)

        in_parallel(mark, range(len(shards)), threads)
        return boundaries

    def _calibrated(self, probabilities: np.ndarray) -> np.ndarray:
        """The cues overlap, so their product is too sure, above all at the extremes."""
        log_odds = self.style.confidence * _BEND * np.arcsinh(logit(probabilities) / _BEND)
        return 1 / (1 + np.exp(-log_odds))


def _if_any(lists: Lists) -> Lists | None:
    return lists if lists.known.any() or lists.forbidden.any() else None
