import subprocess
import sys
from pathlib import Path

import pytest

from ontogap.ontology.loading import load_ontology

PREFIXES = """\
@prefix : <http://example.org/g#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""
# Only Linux enforces the cap. Elsewhere the scripts still have to finish with the right result.
MEMORY_CAP = """
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20, 1500 << 20))
"""


@pytest.fixture(scope="session")
def samples():
    """One small ontology in every syntax, by file name."""
    return {path.name: path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())}


@pytest.fixture
def write(tmp_path):
    """Save a file under the test's folder. Turtle gets the usual prefixes."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = (PREFIXES + content if name.endswith(".ttl") else content).encode()
        path.write_bytes(content)
        return path

    return save


@pytest.fixture
def load(write, run):
    return lambda content, name="garden.ttl": load_ontology(write(name, content), run)


@pytest.fixture
def capped():
    """Run a script in a process of its own with 1.5 GB of memory, and return what it printed."""

    def run_script(script, *arguments):
        command = [sys.executable, "-c", MEMORY_CAP + script, *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run_script
