from click.testing import CliRunner

from analysis.corpus import read_segmented
from analysis.results.evaluation import evaluate
from tests.discovery.texts import chronicle, run_on
from webapp.cli import main


def topwords(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def figures(result):
    return {
        name: float(value)
        for name, value in map(str.split, result.stdout.split("\n\n")[0].split("\n"))
    }


def test_evaluate_prints_a_figure_a_line(tmp_path):
    run_on(chronicle()).save(tmp_path)
    gold = tmp_path / "segmented.txt"
    expected = evaluate(read_segmented(gold) * 2, grain="words", style="modern")
    result = topwords(gold, gold, "--grain", "words", "--style", "modern")
    for name in ("precision", "recall", "f1"):
        assert figures(result)[name] == round(getattr(expected, name), 4) < 1
    assert "{2}\t{0}\t{1}\n".format(*expected.errors.row(0)) in result.stdout
    assert figures(topwords(gold, "--run", tmp_path))["f1"] == 1
    assert topwords(gold, "--run", tmp_path, "--grain", "words").exit_code == 2
