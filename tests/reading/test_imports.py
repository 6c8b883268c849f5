import pytest

from ontogap.cache import Cache
from ontogap.errors import InputError
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run

SOIL = "https://example.invalid/soil.owl"
GARDEN = (
    f"<http://example.org/g> a owl:Ontology ; owl:imports <{SOIL}> . :Bed a owl:Class . :Path a owl:Class ."
)
LOAM = f"Prefix(:=<http://example.org/s#>) Ontology(<{SOIL}> Declaration(Class(:Loam)))"


def catalog(entry):
    return f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entry}</catalog>'


def labels(ontology, imported=True):
    return [c.label for c in ontology.live.values() if c.imported == imported]


def test_a_missing_import_is_named(load):
    ontology = load(GARDEN)
    assert labels(ontology, imported=False) == ["bed", "path"]
    assert f": an import was not found, so coverage may be too low: {SOIL}" in ontology.warnings[0]


def test_an_ontology_of_nothing_but_missing_imports_says_so(load):
    with pytest.raises(InputError, match=f"its imports were not found .{SOIL}"):
        load(f"<http://example.org/g> owl:imports <{SOIL}> .")


@pytest.mark.parametrize(
    "entry",
    [
        f'<uri name="{SOIL}" uri="../lib/my%20earth.x"/>',
        rf'<uri name="{SOIL}" uri="..\lib\my earth.x"/>',
        f'<group xml:base="../lib/"><uri name="{SOIL}" uri="my earth.x"/></group>',
        f'<uri name="{SOIL}" uri="ABSOLUTE"/>',
        f'<rewriteURI uriStartString="{SOIL}" rewritePrefix="../lib/my earth.x"/>',
    ],
)
def test_the_catalog_comes_first_and_is_relative_to_its_own_folder(entry, write, load):
    earth = write("lib/my earth.x", LOAM)
    write("src/soil.owl", LOAM.replace("Loam", "Decoy"))
    write("src/catalog-v001.xml", catalog(entry.replace("ABSOLUTE", earth.as_uri())))
    ontology = load(GARDEN, "src/garden.ttl")
    assert (labels(ontology), ontology.warnings) == (["loam"], ())


@pytest.mark.parametrize("name", ["soil.owl", "imports/soil.owl", "soil.ofn", "any name.owl"])
def test_an_import_is_found_beside_the_ontology(name, write, load):
    write(name, LOAM)
    assert labels(load(GARDEN)) == ["loam"]


def test_imports_mix_syntaxes_and_may_run_in_a_circle(write, load):
    write(
        "soil.owl",
        "ontology: soil\nimport: rock.omn\n[Term]\nid: S:1\nname: loam\nis_a: http://example.org/g#Bed",
    )
    write("rock.omn", "Ontology: <http://example.org/r>\nImport: <http://example.org/g>\nClass: Flint")
    ontology = load(GARDEN)
    assert (labels(ontology), ontology.warnings) == (["flint", "loam"], ())
    assert ontology.children("http://example.org/g#Bed") == ["http://purl.obolibrary.org/obo/S_1"]


def test_a_file_is_not_taken_for_its_own_import_of_the_same_name(load):
    (warning,) = load(GARDEN.replace("soil.owl", "soil.ttl"), "soil.ttl").warnings
    assert warning.startswith("soil.ttl: an import was not found")


def test_a_broken_import_or_catalog_is_named_and_the_rest_loads(write, load):
    write("soil.owl", "<html><body>Sign in</body></html>")
    write("catalog-v001.xml", "<catalog><uri></catalog>")
    first, second = load(GARDEN).warnings
    assert "catalog-v001.xml: this is not well-formed XML" in first
    assert SOIL in second and "web page" in second


@pytest.mark.parametrize("location", ["soil.owl", "../{folder}/soil.owl", "{path}", "{uri}"])
def test_a_bundle_never_reaches_the_disk(location, write, run, monkeypatch):
    soil = write("soil.owl", LOAM)
    monkeypatch.chdir(soil.parent)
    location = location.format(folder=soil.parent.name, path=soil.as_posix(), uri=soil.as_uri())
    files = {
        "garden.ttl": write("garden.ttl", GARDEN).read_bytes(),
        "catalog-v001.xml": catalog(f'<uri name="{SOIL}" uri="{location}"/>').encode(),
    }
    (warning,) = load_ontology(Bundle("garden.ttl", files), run).warnings
    assert f"not found, so coverage may be too low: {SOIL}" in warning


def test_a_bundle_gives_what_its_files_give(write, run):
    paths = [write("garden.ttl", GARDEN), write("soil.owl", LOAM)]
    sent = load_ontology(
        Bundle("garden.ttl", {path.name: path.read_bytes() for path in paths}), Run.start(False)
    )
    local = load_ontology(paths[0], run)
    assert (sent.classes, sent.digest) == (local.classes, local.digest)


def test_the_cache_follows_content_and_keeps_the_path_as_given(write, tmp_path):
    stages = []

    def load(path):
        stages.clear()
        return load_ontology(path, Run(Cache(tmp_path / "cache"), lambda stage, *_: stages.append(stage)))

    garden, copy = write("a/garden.ttl", GARDEN), write("b/garden.ttl", GARDEN)
    for folder in "ab":
        write(f"{folder}/soil.owl", LOAM)
    cold = load(garden)
    assert "Reading soil.owl" in stages
    warm = load(f"{copy.parent}/./garden.ttl")
    assert (warm.classes, warm.source, stages) == (cold.classes, f"{copy.parent}/./garden.ttl", [])

    write("a/soil.owl", LOAM.replace("Loam", "Clay"))
    assert labels(load(garden)) == ["clay"]
    write("a/peat.x", LOAM.replace("Loam", "Peat"))
    write("a/catalog-v001.xml", catalog(f'<uri name="{SOIL}" uri="peat.x"/>'))
    assert labels(load(garden)) == ["peat"]
    assert load(garden).digest != cold.digest


@pytest.mark.parametrize("name", ["fern.obo", "fern.rdf", "fern.ttl"])
def test_progress_can_cancel_a_load(name, samples):
    class Cancelled(Exception):
        pass

    def cancel(stage, done, total):
        if total > 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        load_ontology(Bundle(name, samples), Run.start(False, cancel))
