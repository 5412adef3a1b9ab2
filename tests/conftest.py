import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or numpy's idle threads take time from other workers

SLOW = ("browser", "properties", "mapmaking", "outages", "kills", "fatal_steps", "postfix_turn")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share slow fixtures or cached games go to one process: a file's, or the Ring's."""
    for item in items:
        folder = item.path.parent.name
        group = folder if folder == "ring" else f"{folder}-{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
    # The slowest groups go first, or one of them is left running alone at the end.
    items.sort(
        key=lambda item: (item.path.parent.name != "ring", not item.path.stem.endswith(SLOW))
    )


def pytest_collection_finish():
    """Otherwise the collector walks every collected test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def shared():
    """The outside test sets, which are kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test sets (../shared) are absent")
    return folder


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing is slow, and is tested apart."""
    monkeypatch.setattr("turnpost.host.play.letters.pictures", lambda svgs: [])
