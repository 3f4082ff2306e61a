import os

import pytest


@pytest.fixture(autouse=True)
def _nothing_stays_registered():
    from valdsl.metrics.custom import CUSTOM_METRICS
    from valdsl.models.registry import REGISTERED

    before = [(registry, dict(registry)) for registry in (REGISTERED, CUSTOM_METRICS)]
    yield
    for registry, entries in before:
        registry.clear()
        registry.update(entries)


@pytest.fixture
def snapshot(request):
    """Compares text with a file beside the test. `UPDATE_SNAPSHOTS=1` renews the file."""

    def compare(name, text):
        path = request.path.with_name(name)
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(text, encoding="utf-8")
        assert text == path.read_text(encoding="utf-8")

    return compare


@pytest.fixture(scope="session")
def run():
    """`valdsl.run` in this process, as its JSON."""
    import valdsl

    return lambda *args, **options: valdsl.run(*args, jobs=1, progress=False, **options).to_dict()
