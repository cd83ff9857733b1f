"""LDA at ten passes by gensim or scikit-learn, from a saved matrix. Saves each topic's top ten."""

import sys

import numpy as np
from scipy import sparse


def by_gensim(counts: sparse.csr_array, topics: int) -> np.ndarray:
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel

    corpus = list(Sparse2Corpus(sparse.csr_matrix(counts), documents_columns=False))
    return LdaModel(corpus, topics, passes=10, eval_every=None, random_state=0).get_topics()


def by_scikit_learn(counts: sparse.csr_array, topics: int) -> np.ndarray:
    from sklearn.decomposition import LatentDirichletAllocation

    return LatentDirichletAllocation(topics, max_iter=10, random_state=0).fit(counts).components_


if __name__ == "__main__":
    library, matrix, topics, out = sys.argv[1:]
    fit = {"gensim": by_gensim, "scikit-learn": by_scikit_learn}[library]
    np.save(out, np.argsort(-fit(sparse.load_npz(matrix), int(topics)))[:, :10])
