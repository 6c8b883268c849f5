import contextlib
import gzip
import io
import re
import sys
import zipfile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.cache import Cache
from ontogap.corpus.loading import corpus_of_files, load_corpus
from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.run import Run

PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI"
GERMAN = "Der Farn wächst im Schatten der Bäume, und er braucht nicht viel Licht, aber sehr viel Wasser."
ENGLISH = "The fern grows in the shade of trees, and it needs little light but a great deal of water."
PAGE = """<!DOCTYPE html><html><head><title>Ferns</title><style>p {}</style><script>x()</script></head>
<body><nav>Home</nav><h1>Tree&nbsp;ferns</h1><p>A <b>fr</b>ond<sup><a href="#1">[1]</a></sup>
  unrolls<!-- slowly --> in<br>spring.<ul><li>Moss<li>Café</ul><footer>Cookies</footer></body></html>More"""
MARKDOWN = "---\ntitle: x\n---\n# Ferns\n\nA *tree* [fern](f.md).\n\n```\ncode\n```\n| a | b |\n|-|-|\n"
JATS = """<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE article PUBLIC "-//NLM//DTD" "absent.dtd">
<article><front><journal-meta><journal-title>Fern Letters</journal-title></journal-meta><article-meta>
<title-group><article-title>On <italic>Pteris</italic></article-title></title-group>
<abstract><p>Spores hold &beta;-carotene &amp; oil.</p></abstract></article-meta></front>
<body><sec><title>Results</title>
<p>Fronds<xref ref-type="bibr">12</xref> fix CO<sub>2</sub>.</p></sec></body>
<back><ref-list><ref><article-title>Cited</article-title></ref></ref-list></back></article>"""
PUBMED = "<PubmedArticleSet>{}</PubmedArticleSet>".format(
    "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>"
        f"<ArticleTitle>On <i>{topic}</i></ArticleTitle>"
        "<Abstract><AbstractText>Aim.</AbstractText><AbstractText>Result.</AbstractText></Abstract>"
        "<Language>eng</Language></Article></MedlineCitation></PubmedArticle>"
        for pmid, topic in ((11, "ferns"), (12, "moss"))
    )
)


def pdf(*pages):
    """Each page is a list of lines, or raw drawing instructions."""
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for page in pages:
        if isinstance(page, list):
            page = "BT /F 10 Tf 12 TL 50 750 Td " + " ".join(f"({line}) '" for line in page) + " ET"
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources {font} {contents} >>"
        )
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n".encode()


def word():
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Ferns")
    paragraph = document.add_paragraph("A tree\t")
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {namespace}><w:r><w:delText>frog</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {namespace}><w:r><w:t>fe</w:t></w:r></w:ins>"))
    paragraph.add_run("rn.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "Frond"
    note = f"<w:footnotes {namespace}><w:p><w:r><w:t>Spore</w:t></w:r></w:p></w:footnotes>"
    notes = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, note.encode())
    document.part.relate_to(notes, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(saved)
    return saved.getvalue()


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


FORMATS = {
    "a.txt": ("\ufeffRain.  \r\n\r\n<b>Café</b>\r".encode(), {"": "Rain.  \r\n\r\n<b>Café</b>\r"}),
    "wide.TXT": ("Café\r\n".encode("utf-16"), {"": "Café\r\n"}),
    "a.txt.gz": (gzip.compress(b"Ferns", mtime=0), {"": "Ferns"}),
    "a.html": (
        PAGE.encode("cp1252"),
        {"": "Ferns\n\nTree\xa0ferns\n\nA frond unrolls in spring.\n\nMoss\n\nCafé\n\nMore"},
    ),
    "main.htm": (b"<div>Menu</div><main>Ferns</main>", {"": "Ferns"}),
    "a.md": (MARKDOWN.encode(), {"": "Ferns\n\nA tree fern.\n\na\n\nb"}),
    "a.nxml": (
        JATS.encode(),
        {"": "On Pteris\n\nSpores hold β-carotene & oil.\n\nResults\n\nFronds fix CO2."},
    ),
    "set.xml": (PUBMED.encode(), {"#11": "On ferns\n\nAim.\n\nResult.", "#12": "On moss\n\nAim.\n\nResult."}),
    "any.xml": (b"<a><b>Moss</b><b>A <i>tree</i> fern</b></a>", {"": "Moss\n\nA tree fern"}),
    "a.docx": (word(), {"": "Ferns\n\nA tree fern.\n\nFrond\n\nSpore"}),
    "a.pdf": (pdf(["A tree fern."]), {"": "A tree fern."}),
    "a.csv": (
        b'My notes\r\n\r\nID;Text\r\n7;"Moss;\nfern"\r\n;\r\n8;\r\n9;Ivy',
        {"#7": "Moss;\nfern", "#9": "Ivy"},
    ),
    "a.tsv": (b'stars\treview\n5\t"Best" moss\n1\t"Poor\n', {"#1": '"Best" moss', "#2": '"Poor'}),
    "a.jsonl": (
        '{"text": "a\u2028b"}\r\n\r\n{"Text": "\\ud800c"}\n{}'.encode(),
        {"#1": "a\u2028b", "#2": "?c"},
    ),
    "a.json": (b'[{"id": "x", "body": ["Moss", "Ivy"]}]', {"#x": "Moss\n\nIvy"}),
    "a.zip": (
        zipped({"b.md": "*Ivy*", "a/a.txt": "Moss", "__MACOSX/._b.md": "x"}),
        {"/a/a.txt": "Moss", "/b.md": "Ivy"},
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_its_prose(name, write, run):
    data, texts = FORMATS[name]
    corpus = load_corpus(write(name, data), run)
    assert dict(corpus.documents) == {name + suffix: text for suffix, text in texts.items()}
    assert corpus.warnings == ()
    assert corpus_of_files("upload", [(name, data)], run).digest == corpus.digest


@pytest.mark.parametrize(
    "name", ["a.txt", "a.txt.gz", "a.html", "set.xml", "a.docx", "a.pdf", "a.jsonl", "a.zip"]
)
def test_standard_input_is_told_by_content(name, run, monkeypatch):
    data, texts = FORMATS[name]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert dict(load_corpus("-", run).documents) == {"stdin" + suffix: text for suffix, text in texts.items()}


def test_a_pdf_is_reflowed_without_its_running_heads_and_read_once(write, tmp_path):
    def page(number, plant):
        return [
            f"Fern Letters, page {number}",
            f"On {plant}",
            f"Growers find that {plant} does well in any cold",
            "frame, and that a shade-loving plant will photo-",
            "synthesise even there, just as the other shade-",
            f"loving kinds of {plant} do when the light is low,",
            f"next to {plant}.",
        ]

    path = write("a.pdf", pdf(page(1, "ivy"), page(2, "moss"), PICTURE, page(4, "fern")))
    stages = []
    cold, warm = (
        load_corpus(path, Run(Cache(tmp_path / "cache"), lambda *at: stages.append(at))) for _ in "12"
    )
    assert cold.documents[0].text.startswith(
        "On ivy\n\nGrowers find that ivy does well in any cold frame, and that a shade-loving plant will "
        "photosynthesise even there, just as the other shade-loving kinds of ivy do when the light is low, "
        "next to ivy.\n\nOn moss\n\n"
    )
    assert "no text was found on page 3" in cold.warnings[0]
    assert (warm.digest, warm.warnings) == (cold.digest, cold.warnings)
    assert stages.count(("Reading a PDF's pages", 4, 4)) == 1


@pytest.mark.parametrize(
    ("name", "content", "field"),
    [
        ("a.csv", "Title,Plain Summary,text\nx,Moss,y", "plain summary"),
        ("a.jsonl", '{"text": "y", "meta": {"Summary": "Moss"}}', "meta.summary"),
        ("piped", "title\tsummary\nx\tMoss", "summary"),
    ],
)
def test_a_field_is_chosen(name, content, field, write, run):
    assert [text for _, text in load_corpus(write(name, content), run, field).documents] == ["Moss"]
    with pytest.raises(InputError, match=r'no column or field "absent".*choose one of: .*[sS]ummary'):
        load_corpus(write(name, content), run, "absent")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", " \n", "holds no text"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "not text"),
        ("a.pdf", pdf(PICTURE), "probably scanned"),
        ("a.pdf", b"%PDF-1.4\n1 0 obj", "damaged"),
        ("a.pdf", "<html>Sign in</html>", "a web page, not a PDF"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .docx"),
        ("a.xlsx", zipped({"[Content_Types].xml": "<a/>"}), "Save it as .docx, .csv"),
        ("a.docx", zipped({"word/document.xml": "<a"}), "Word file is damaged"),
        ("a.zip", zipped({"a.txt": "Moss"})[:-10], "damaged"),
        ("a.xml", "<article><p></article>", "not well-formed"),
        ("a.csv", "abstract,body\nMoss,Ivy", "choose one of: abstract, body"),
        ("a.jsonl", '{"text": "Moss"}\n{"text": ', "line 2 is not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_an_error_alone_and_a_warning_in_a_folder(name, content, message, write, run):
    path = write(name, content)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        load_corpus(path, run)
    write("good.txt", ENGLISH)
    (warning,) = load_corpus(path.parent, run).warnings
    assert warning.startswith(f"1 file was skipped ({name}): ")


def test_a_folder_is_read_in_order_once_and_without_hidden_files(write, run, tmp_path):
    for name in ("b.txt", "a/z.txt", "a/note.001", "README", ".git/x.txt", "~$b.txt", "x.png", "y.png"):
        write(f"texts/{name}", "Moss")
    with contextlib.suppress(OSError):  # Windows may not allow links.
        (tmp_path / "texts/a/loop").symlink_to(tmp_path / "texts")
    corpus = load_corpus([tmp_path / "texts", tmp_path / "texts/b.txt"], run)
    assert [name for name, _ in corpus.documents] == ["README", "a/note.001", "a/z.txt", "b.txt"]
    assert corpus.warnings[0].startswith("2 files were skipped (x.png, y.png): not a known format")


def test_names_are_unique(write, run):
    paths = [write("old/a.txt", "Moss").parent, write("new/a.txt", "Ivy").parent]
    given = [Document("x", "Fern"), Document("x", "Frond"), Document("x (2)", "Spore")]
    names = [name for name, _ in load_corpus(given + paths, run).documents]
    assert names == ["x", "x (2)", "x (2) (2)", "old/a.txt", "new/a.txt"]


def test_a_missing_path_or_an_empty_folder_is_an_error(write, run, tmp_path):
    with pytest.raises(InputError, match="no text was found"):
        load_corpus(tmp_path, run)
    with pytest.raises(InputError, match="absent: no such file"):
        load_corpus([write("a.txt", "Moss"), tmp_path / "absent"], run)


@pytest.mark.parametrize(
    ("texts", "warning"),
    [
        ([GERMAN], "not in English: it looks like German"),
        (
            ["La fougère pousse dans les bois,", "et elle ne demande pas de soleil pour vivre."],
            "looks like French",
        ),
        (["Папоротник растёт в тени деревьев."], "another script"),
        ([ENGLISH, GERMAN], r"1 of 2 documents seem not to be in English: 1 \(German\)"),
        (
            ["Pt c/o SOB x2 days, hx CHF, DM2, no CP. Meds: lasix 40 mg po qd, de novo AF. α-blocker held."],
            "^$",
        ),
    ],
)
def test_a_corpus_not_in_english_gets_a_message(texts, warning, run):
    corpus = load_corpus([Document(str(number), text) for number, text in enumerate(texts)], run)
    assert re.search(warning, "".join(corpus.warnings))


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=25)
@given(data=st.data())
def test_a_damaged_file_is_read_or_gets_a_message(name, data):
    content = FORMATS[name][0]
    start = data.draw(st.integers(0, len(content)))
    content = (
        content[:start] + data.draw(st.binary(max_size=4)) + content[start + data.draw(st.integers(0, 9)) :]
    )
    try:
        corpus = corpus_of_files(name, [(name, content)], Run.start(False))
    except InputError as error:
        assert name in str(error)
    else:
        assert all(document.text.encode().strip() for document in corpus.documents)
