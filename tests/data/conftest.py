import pytest

from valdsl.data import Table, load
from valdsl.diagnostics import ValdslError


@pytest.fixture
def table(tmp_path):
    """Saves text or bytes, and gives the `Table` that names the file."""

    def save(content, name="t.csv", **options):
        # A new folder each time, since Windows cannot rewrite a file that is still mapped.
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Table(path=name, folder=folder, **{"target": "y", **options})

    return save


@pytest.fixture
def read(table):
    return lambda content, design=(), **options: load(table(content, **options), design)


@pytest.fixture
def refusal():
    """The text of the error that a call raises."""

    def catch(call, *arguments, **options):
        with pytest.raises(ValdslError) as caught:
            call(*arguments, **options)
        return str(caught.value)

    return catch
