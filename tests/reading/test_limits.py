import gzip
import io
import json
import zipfile

from ontogap.ontology.vocabulary import RDFS

DEEP = 100_000
RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">{}</rdf:RDF>'
OWL = '<Ontology xmlns="http://www.w3.org/2002/07/owl#">{}</Ontology>'
LAUGHS = '<!DOCTYPE x [<!ENTITY e0 "ha">{}]>'.format(
    "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
)
REFUSALS = """
import json, pathlib, sys
from ontogap.corpus.loading import load_corpus
from ontogap.errors import InputError
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run

messages = {}
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        globals()[sys.argv[2]](path, Run.start(False))
    except InputError as error:
        messages[path.name] = str(error)
print(json.dumps(messages))
"""
HUGE = """
import sys
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run

reports = []
ontology = load_ontology(sys.argv[1], Run.start(False, lambda *report: reports.append(report)))
ancestors = ontology.ancestors("http://purl.obolibrary.org/obo/EX_5000")
print(len(ontology.live), len(ancestors), len(reports) > 100)
"""


def nested(opening, middle, closing):
    return opening * DEEP + middle + closing * DEEP


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def gzipped_spaces(megabytes):
    return gzip.compress(b" " * (1 << 20)) * megabytes


def assert_refused(files, loader, write, capped):
    for name, (content, _) in files.items():
        folder = write(name, content).parent
    messages = json.loads(capped(REFUSALS, folder, loader))
    for name, (_, cause) in files.items():
        assert cause in messages.get(name, "it was read"), name


def test_runaway_ontologies_are_refused_under_a_memory_cap(write, capped):
    deep = {
        "blank.ttl": ":a :b " + nested("[ :b ", ":c", "]") + ".",
        "list.ttl": ":a :b " + nested("(", "", ")") + ".",
        "hidden.ttl": f':a :b "{")" * DEEP}", ' + nested("<<( :a :b ", ":c", " )>>") + ".",
        "deep.rdf": RDF.format(nested("<rdf:Description><rdf:value>", "", "</rdf:value></rdf:Description>")),
        "deep.owx": OWL.format(nested("<ObjectComplementOf>", "", "</ObjectComplementOf>")),
        "deep.ofn": f"Ontology(SubClassOf(:A {nested('ObjectComplementOf(', ':B', ')')}))",
        "brackets.omn": "Class: A SubClassOf: " + nested("(", "B", ")"),
        "chain.omn": "Class: A SubClassOf: " + nested("p some ", "B", ""),
        "notes.omn": "Class: A " + nested("Annotations: ", "", 'p "x" '),
        "deep.jsonld": nested('{"urn:p":', "1", "}"),
        "terms.jsonld": json.dumps({"@context": {f"t{n}": f"t{n + 1}:x" for n in range(DEEP)}}),
        "deep.json": '{"graphs": ' + nested("[", "", "]") + "}",
    }
    files = {name: (content, "nested too deeply") for name, content in deep.items()} | {
        "laughs.rdf": (LAUGHS + RDF.format("&e11;"), "entities expand"),
        "laughs.owx": (LAUGHS + OWL.format("&e11;"), "entities expand"),
        "wide.rdf": (
            f'<!DOCTYPE x [<!ENTITY e "{"x" * 9000}">]>' + RDF.format("&e;" * 500_000),
            "entities expand",
        ),
        "late.rdf": (RDF.format(LAUGHS), "not well-formed"),
        "bomb.gz": (gzipped_spaces(4000), "unpacks to more than"),
    }
    assert_refused(files, "load_ontology", write, capped)


def test_runaway_texts_are_refused_under_a_memory_cap(write, capped):
    forty_megabytes = zipped(text=b"a " * (20 << 20))
    files = {
        "laughs.xml": (LAUGHS + "<article>&e11;</article>", "entities expand"),
        "deep.xml": (nested("<sec>", "text", "</sec>"), "nested too deeply"),
        "deep.html": (nested("<div>", "text", "</div>"), "nested too deeply"),
        "deep.md": (nested(">", " text", ""), "nested too deeply"),
        "deep.jsonl": (nested('{"text":', "1", "}"), "nested too deeply"),
        "bomb.txt.gz": (gzipped_spaces(200), "unpacks to more than 64 MB"),
        "zips.zip": (
            zipped(**{f"{n}.zip": forty_megabytes for n in range(50)}),
            "unpacks to more than 64 MB",
        ),
        "gzips.zip": (
            zipped(**{f"{n}.gz": gzipped_spaces(40) for n in range(50)}),
            "unpacks to more than 64 MB",
        ),
        "onion.zip": (zipped(a=zipped(b=zipped(c=zipped(d="text")))), "too deep inside others"),
    }
    assert_refused(files, "load_corpus", write, capped)


def test_an_external_entity_is_not_read(write, load):
    secret = write("secret.txt", "secret")
    fern = f'<Class xmlns="{RDFS}" rdf:about="urn:x:1"><label>fern&e;</label></Class>'
    ontology = load(f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>' + RDF.format(fern), "garden.owl")
    assert ontology.classes["urn:x:1"].label == "fern"


def test_a_long_list_written_as_nested_elements_is_read(load):
    cells = "<rdf:Description><rdf:rest>" * 500 + "</rdf:rest></rdf:Description>" * 500
    fern = '<Class xmlns="http://www.w3.org/2002/07/owl#" rdf:about="urn:x:Fern"/>'
    assert list(load(RDF.format(cells + fern), "garden.owl").classes) == ["urn:x:Fern"]


def test_half_a_million_classes_with_a_long_chain_load_under_a_memory_cap(write, capped):
    terms = (f"[Term]\nid: EX:{n}\nname: class {n}\nis_a: EX:{min(n - 1, 5000)}\n" for n in range(1, 500_001))
    assert capped(HUGE, write("huge.obo", "".join(terms))).split() == ["500000", "4999", "True"]
