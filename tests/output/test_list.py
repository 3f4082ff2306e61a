import pytest
from click.testing import CliRunner

from valdsl.cli import cli
from valdsl.cli.commands.list import KINDS
from valdsl.output import listing
from valdsl.output.vocabulary import REGISTRIES


def listed(*arguments):
    outcome = CliRunner().invoke(cli, ["list", *arguments], catch_exceptions=False)
    return " ".join(outcome.output.split())


def test_everything_is_listed():
    text = listed()
    names = [name for registry in REGISTRIES.values() for name in registry]
    assert [name for name in [*names, "Prepare", "RandomForestClassifier"] if f" {name}" not in text] == []
    assert "GridSearchCV" not in text
    assert KINDS == listing.KINDS


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ("designs", "kfold(k=5, min_per_class=none, repeats=1,"),
        ("tests", "All take: alpha=0.05"),
        ("kfold", "k=5 Folds (a whole number from 2)."),
        ("rmse", "Lower is better."),
        ("Screen", "Screen(k=20, max_correlation=0.9"),
        ("SelectKBest", "SelectKBest(score_func=f_classif, k=10)"),
        ("kfodl", "did you mean `kfold`?"),
    ],
)
def test_a_kind_or_a_name(wanted, expected):
    assert expected in listed(wanted)


def test_registered_models(tmp_path):
    (path := tmp_path / "listed_models.py").write_text(
        "import valdsl, sklearn.svm\nvaldsl.register('[b]svm', valdsl.tune(sklearn.svm.SVC(), {'C': [1, 2]}))"
    )
    assert '"[b]svm" SVC, tuning C.' in listed("models", "--models", str(path))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("rep", "plain,report"),
        ("list me", "plain,metrics"),
        ("run --no", "plain,--no-optimize"),
        ("run he", "file,he"),
    ],
)
def test_completion(typed, expected):
    words = {
        "_VALDSL_COMPLETE": "bash_complete",
        "COMP_WORDS": f"valdsl {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert CliRunner().invoke(cli, prog_name="valdsl", env=words).stdout.split() == [expected]
