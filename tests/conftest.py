import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from ontogap.cache import cache_folder
from ontogap.cli.main import main
from ontogap.run import Run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Tests share the user's downloaded models, but neither their cached results nor their server."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ONTOGAP_MODELS", os.environ.get("ONTOGAP_MODELS") or str(cache_folder() / "models"))
        patch.setenv("ONTOGAP_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("ONTOGAP_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parent.parent / "examples"


@pytest.fixture
def run():
    return Run.start()


@pytest.fixture
def cli():
    """Run a command in this process. Any error that would reach the user as a traceback is raised."""
    return lambda *arguments, **options: CliRunner().invoke(
        main, [str(argument) for argument in arguments], catch_exceptions=False, **options
    )
