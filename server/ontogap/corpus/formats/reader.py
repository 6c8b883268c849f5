"""From the bytes of a file to its documents, by the reader that its content or its extension calls for."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from ontogap.cache import code_digest, digest
from ontogap.corpus.formats.records import json_documents, table_documents
from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.files import decode
from ontogap.limits import check_unpacked, gunzip, is_gzip
from ontogap.run import Run
from ontogap.wording import some
from ontogap_client.corpus_files import is_hidden

File = tuple[str, Callable[[], bytes]]
"""A name, and a way to get the content when its turn comes."""

_FORMATS = {
    **dict.fromkeys((".txt", ".text", ".rst", ".adoc"), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".xml", ".nxml", ".jats"), "xml"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "table"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    **{".pdf": "PDF", ".docx": "Word", ".zip": "zip"},
}
_OPENINGS = {
    "html": re.compile(r"\s*<(?:!doctype\s+html|html)", re.IGNORECASE),
    "xml": re.compile(r"\s*<(?:\?xml|!DOCTYPE|article|Pubmed)"),
    "json": re.compile(r'\s*(?:\[\s*)?\{\s*"'),
}
_OWN_RESULT = re.compile(r'<meta name="generator" content="ontogap">|^document\tstart\tend\t')
_OTHER_PROGRAMS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
_OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_SAMPLE = 4096
_ARCHIVES_IN_ARCHIVES = 3
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def _extension(name: str) -> str:
    """Empty if what follows the last dot is no extension, as in `note.001` or `Dr. Moss`."""
    extension = posixpath.splitext(name.lower().removesuffix(".gz"))[1]
    return extension if re.fullmatch(r"\.[a-z][a-z\d]{0,9}~?", extension) else ""


@dataclass
class _Archive:
    """The outermost packed file. All that comes out of it, at any depth, counts against one limit."""

    name: str
    size: int
    unpacked: int = 0

    def count(self, size: int) -> None:
        self.unpacked += size
        check_unpacked(self.name, self.size, self.unpacked)


@dataclass
class Reader:
    """Gathers the documents of many files, and what went wrong with the rest."""

    run: Run
    text_field: str | None = None
    documents: list[Document] = field(default_factory=list)
    problems: list[tuple[str, str]] = field(default_factory=list)
    """The name and the message of each file that gave no document."""
    warnings: list[str] = field(default_factory=list)

    def read(self, files: Sequence[File], archive: _Archive | None = None, depth: int = 0) -> None:
        # Beside files of known formats, the others are likely to be pictures, code or data.
        has_known = any(_extension(name) in _FORMATS for name, _ in files)
        stage = f"Unpacking {archive.name}" if archive else "Reading texts"
        for name, content in self.run.track(files, stage, len(files)):
            before = len(self.documents)
            try:
                if has_known and _extension(name) not in ("", *_FORMATS):
                    raise InputError(f"{name}: not a known format. If it is text, rename it to end in .txt.")
                data = content()
                self._read_file(name, data, archive or _Archive(name, len(data)), depth)
            except InputError as error:
                if archive:
                    archive.count(0)  # Past the limit, the whole archive is refused.
                del self.documents[before:]
                self.problems.append((name, str(error)))

    def _read_file(self, name: str, data: bytes, archive: _Archive, depth: int) -> None:
        if is_gzip(data):
            data = gunzip(name, data, archive.count)
        if data.startswith(b"PK\x03\x04"):
            self._read_zip(name, data, archive, depth)
        elif re.match(rb"\s*%PDF-", data) or (_extension(name) == ".pdf" and b"%PDF-" in data[:_SAMPLE]):
            self._read_pdf(name, data)
        else:
            self._add(name, self._text_documents(name, data))

    def _add(self, name: str, documents: list[Document]) -> None:
        if not (filled := [document for document in documents if document.text.strip()]):
            raise InputError(f"{name}: it holds no text.")
        self.documents += filled

    def _read_zip(self, name: str, data: bytes, archive: _Archive, depth: int) -> None:
        try:
            packed = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS as error:
            raise InputError(f"{name}: this file is damaged or cut short. Fetch it again.") from error
        # No member is unpacked past the size that it declares.
        archive.count(sum(member.file_size for member in packed.infolist()))
        members = {member.filename.replace("\\", "/"): member for member in packed.infolist()}
        if any(member.startswith("word/document") for member in members):
            from ontogap.corpus.formats.word import word_text

            self._add(name, [Document(name, word_text(name, data))])
        elif not _OFFICE_MEMBERS.isdisjoint(members):
            raise _other_program(name)
        elif depth >= _ARCHIVES_IN_ARCHIVES:
            raise InputError(f"{name}: this archive lies too deep inside others. Unpack it first.")
        else:
            wanted = sorted(key for key in members if not (key.endswith("/") or is_hidden(key)))
            if not wanted:
                raise InputError(f"{name}: it holds no text.")
            files = [
                (f"{name}/{key}", partial(_unzip, f"{name}/{key}", packed, members[key])) for key in wanted
            ]
            self.read(files, archive, depth + 1)

    def _read_pdf(self, name: str, data: bytes) -> None:
        def extract() -> tuple[str, list[int]]:
            from ontogap.corpus.formats.pdf import pdf_text

            return pdf_text(name, data, partial(self.run.progress, "Reading a PDF's pages"))

        key = digest(code_digest("corpus/formats/pdf.py"), data)
        text, scanned = self.run.cache.remember("pdf", key, extract)
        self._add(name, [Document(name, text)])
        if scanned:
            pages = some("page", "pages", list(map(str, scanned)))
            self.warnings.append(
                f"{name}: no text was found on {pages}, which may be scanned. Run OCR on it."
            )

    def _text_documents(self, name: str, data: bytes) -> list[Document]:
        if data.startswith(_OTHER_PROGRAMS):
            raise _other_program(name)
        text = decode(data, name)
        if not text.strip():
            return []
        if len(_CONTROLS.findall(text, 0, _SAMPLE)) > 1 + min(len(text), _SAMPLE) // 100:
            raise InputError(
                f"{name}: this is not text in a known encoding. If it is text, save it as UTF-8."
            )
        if _OWN_RESULT.search(text, 0, _SAMPLE):
            raise InputError(f"{name}: ontogap wrote it, so it is no text of the domain.")
        guess = next((kind for kind, opening in _OPENINGS.items() if opening.match(text)), None)
        match _FORMATS.get(_extension(name)) or guess or ("table" if self.text_field else "text"):
            case "text":
                return [Document(name, text)]
            case "table":
                return table_documents(name, text, self.text_field)
            case "json":
                return json_documents(name, text, self.text_field)
            case "xml":
                from ontogap.corpus.formats.articles import xml_documents

                return xml_documents(name, text)
            case "html" | "markdown" as kind:
                from ontogap.corpus.formats.pages import html_text, markdown_text

                return [Document(name, (html_text if kind == "html" else markdown_text)(name, text))]
            case kind:
                instead = "a web page" if guess == "html" else "text"
                raise InputError(
                    f"{name}: this is {instead}, not a {kind} file. Fetch it again, or rename it."
                )


def _unzip(name: str, packed: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise InputError(f"{name}: it needs a password. Unpack the archive first.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name}: it is packed by an unusual method. Unpack the archive first.")
    try:
        with packed.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_ERRORS as error:
        raise InputError(f"{name}: it is damaged. Fetch the archive again.") from error


def _other_program(name: str) -> InputError:
    return InputError(f"{name}: this office format cannot be read. Save it as .docx, .csv, .pdf or .txt.")
