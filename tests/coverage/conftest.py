import pytest

PONDS = {
    "Habitat": ("habitat", None),
    "Pond": ("pond", "Habitat"),
    "Marsh": ("marsh", "Habitat"),
    "Animal": ("animal", None),
    "Frog": ("frog", "Animal"),
    "Newt": ("newt", "Animal"),
}
ENGINES = {"Piston": ("piston", None), "Pump": ("pump", None), "Valve": ("valve", None)}


@pytest.fixture
def write_ontology(tmp_path):
    def write(name, classes):
        lines = [
            f"@prefix : <https://example.org/{name.partition('-')[0]}#> .",
            "@prefix owl: <http://www.w3.org/2002/07/owl#> .",
            "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .",
        ]
        for local, (label, parent) in classes.items():
            lines.append(f':{local} a owl:Class ; rdfs:label "{label}" .')
            lines += [f":{local} rdfs:subClassOf :{parent} ."] if parent else []
        path = tmp_path / f"{name}.ttl"
        path.write_text("\n".join(lines), encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def ponds(write_ontology):
    return write_ontology("ponds", PONDS)


@pytest.fixture
def edited_ponds(write_ontology):
    """Without frogs, and with toads."""
    classes = {local: entry for local, entry in PONDS.items() if local != "Frog"}
    return write_ontology("ponds-edited", classes | {"Toad": ("toad", "Animal")})


@pytest.fixture
def engines(write_ontology):
    return write_ontology("engines", ENGINES)


@pytest.fixture
def texts(tmp_path):
    """Ten mentions: frog 3, pond 3, and toad, newt, pump and invoice once each."""
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "spring.txt").write_text(
        "The frogs live in the pond. A frog is in the pond. The newt follows a frog. A toad sleeps."
    )
    (folder / "repairs.txt").write_text("The pump drains the pond. We paid the invoice.")
    return str(folder)
