import analysis
from webapp.corpora import documents, sample
from webapp.corpora.models import Corpus


def test_one_click_imports_it_once_and_starts_a_run(client):
    for _ in range(2):
        response = client.post("/corpora/sample/", follow=True)
        assert response.redirect_chain[-1][0].startswith("/runs/")
    corpus = Corpus.objects.get()
    assert "not a historical source" in corpus.description
    assert {"author", "date", "section"} <= set(documents.field_values([corpus]))


def test_discovery_finds_its_people_offices_and_places(tmp_path):
    (tmp_path / "sample.csv").write_text(sample.as_csv(), "utf-8")
    words = set(analysis.discover(analysis.read(tmp_path / "sample.csv")).words["word"])
    for kind in ("person", "office", "place"):
        planted = {name for circle in sample.CIRCLES.values() for name in circle[kind].split()}
        assert len(planted & words) >= 0.95 * len(planted)
