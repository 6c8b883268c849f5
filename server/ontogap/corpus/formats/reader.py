"""From the bytes of a file to its documents, by the reader that its content or its extension calls for."""

import gzip
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import IO

from ontogap.cache import code_digest, digest
from ontogap.corpus.formats.content import UNPACKING_ERRORS, Text, all_bytes, copied, first_bytes, size_of
from ontogap.corpus.formats.records import json_documents, table_documents
from ontogap.corpus.model import Document
from ontogap.corpus.spool import Spool
from ontogap.errors import InputError
from ontogap.limits import check_unpacked, is_gzip
from ontogap.run import Run
from ontogap.wording import some
from ontogap_client.corpus_files import is_hidden, printable

File = tuple[str, Callable[[], IO[bytes]]]
"""A name, and a way to open the content when its turn comes. The stream must allow seeking."""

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
_RECORDS_PER_REPORT = 10_000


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
        check_unpacked(self.name, self.size, self.unpacked, streamed=True)


@dataclass
class Reader:
    """Gathers the documents of many files, and what went wrong with the rest."""

    run: Run
    text_field: str | None = None
    documents: Spool[Document] = field(default_factory=Spool)
    problems: list[tuple[str, str]] = field(default_factory=list)
    """The name and the message of each file that gave no document."""
    warnings: list[str] = field(default_factory=list)
    _uses_of_names: Counter[str] = field(default_factory=Counter)

    def add(self, document: Document) -> None:
        """Unless it is blank. Its name is made unique."""
        if document.text.strip():
            unique = name = printable(document.name)
            while unique in self._uses_of_names:
                self._uses_of_names[name] += 1
                unique = f"{name} ({self._uses_of_names[name]})"
            self._uses_of_names[unique] = 1
            self.documents.append(Document(unique, _encodable(document.text)))

    def read(self, files: Sequence[File], archive: _Archive | None = None, depth: int = 0) -> None:
        # Beside files of known formats, the others are likely to be pictures, code or data.
        has_known = any(_extension(name) in _FORMATS for name, _ in files)
        stage = f"Unpacking {archive.name}" if archive else "Reading texts"
        for name, opened in self.run.track(files, stage, len(files)):
            before = len(self.documents)
            try:
                if has_known and _extension(name) not in ("", *_FORMATS):
                    raise InputError(f"{name}: not a known format. If it is text, rename it to end in .txt.")
                self._read_file(name, opened, archive, depth)
            except InputError as error:
                if archive:
                    archive.count(0)  # Past the limit, the whole archive is refused.
                self.documents.truncate(before)
                while len(self._uses_of_names) > before:
                    self._uses_of_names.popitem()
                self.problems.append((name, str(error)))

    def _read_file(
        self, name: str, opened: Callable[[], IO[bytes]], outer: _Archive | None, depth: int
    ) -> None:
        try:
            with opened() as content:
                archive = outer or _Archive(name, size_of(content))
                with _gunzipped(name, content, archive) as plain:
                    self._read_content(name, plain, archive, depth)
        except OSError as error:
            if error.errno is None:  # Not the system's: a progress callback may cancel with a TimeoutError.
                raise
            raise InputError(f"{name}: {error.strerror}. Check the path and its permissions.") from error

    def _read_content(self, name: str, content: IO[bytes], archive: _Archive, depth: int) -> None:
        head = first_bytes(content, _SAMPLE)
        if head.startswith(b"PK\x03\x04"):
            self._read_zip(name, content, archive, depth)
        elif re.match(rb"\s*%PDF-", head) or (_extension(name) == ".pdf" and b"%PDF-" in head):
            self._read_pdf(name, all_bytes(name, content))
        elif head.startswith(_OTHER_PROGRAMS):
            raise _other_program(name)
        else:
            with closing(Text(name, content)) as text:
                self._add(name, self._text_documents(name, text))

    def _add(self, name: str, documents: Iterable[Document]) -> None:
        before = len(self.documents)
        for number, document in enumerate(documents, 1):
            self.add(document)
            if number % _RECORDS_PER_REPORT == 0:  # How many will follow is not known.
                self.run.progress(f"Reading {name}", number, number + _RECORDS_PER_REPORT)
        if len(self.documents) == before:
            raise InputError(f"{name}: it holds no text.")

    def _read_zip(self, name: str, content: IO[bytes], archive: _Archive, depth: int) -> None:
        try:
            packed = zipfile.ZipFile(content)
        except UNPACKING_ERRORS as error:
            raise InputError(f"{name}: this file is damaged or cut short. Fetch it again.") from error
        # No member is unpacked past the size that it declares.
        archive.count(unpacked := sum(member.file_size for member in packed.infolist()))
        members = {member.filename.replace("\\", "/"): member for member in packed.infolist()}
        if any(member.startswith("word/document") for member in members):
            from ontogap.corpus.formats.word import word_text

            check_unpacked(name, archive.size, unpacked)
            self._add(name, [Document(name, word_text(name, all_bytes(name, content)))])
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

    def _text_documents(self, name: str, text: Text) -> Iterable[Document]:
        if not any(map(str.strip, iter(partial(text.from_start().read, _SAMPLE), ""))):
            return []
        head = text.from_start().read(_SAMPLE)
        if len(_CONTROLS.findall(head)) > 1 + len(head) // 100:
            raise InputError(
                f"{name}: this is not text in a known encoding. If it is text, save it as UTF-8."
            )
        if _OWN_RESULT.search(head):
            raise InputError(f"{name}: ontogap wrote it, so it is no text of the domain.")
        guess = next((kind for kind, opening in _OPENINGS.items() if opening.match(head)), None)
        match _FORMATS.get(_extension(name)) or guess or ("table" if self.text_field else "text"):
            case "text":
                return [Document(name, text.whole())]
            case "table":
                return table_documents(name, text, self.text_field)
            case "json":
                return json_documents(name, text, self.text_field)
            case "xml":
                from ontogap.corpus.formats.articles import xml_documents

                return xml_documents(name, text)
            case "html" | "markdown" as kind:
                from ontogap.corpus.formats.pages import html_text, markdown_text

                return [Document(name, (html_text if kind == "html" else markdown_text)(name, text.whole()))]
            case kind:
                instead = "a web page" if guess == "html" else "text"
                raise InputError(
                    f"{name}: this is {instead}, not a {kind} file. Fetch it again, or rename it."
                )


def _encodable(text: str) -> str:
    """JSON escapes can hold half a surrogate pair, which no output can. Offsets are kept."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _gunzipped(name: str, content: IO[bytes], archive: _Archive) -> IO[bytes]:
    if not is_gzip(first_bytes(content, 2)):
        return content
    content.seek(0)
    try:
        with gzip.GzipFile(mode="rb", fileobj=content) as file:
            return copied(file, archive.count)
    except UNPACKING_ERRORS as error:
        raise InputError(f"{name}: this gzip file is damaged or cut short. Fetch it again.") from error


def _unzip(name: str, packed: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise InputError(f"{name}: it needs a password. Unpack the archive first.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name}: it is packed by an unusual method. Unpack the archive first.")
    try:
        with packed.open(member) as file:
            return copied(file)
    except UNPACKING_ERRORS as error:
        raise InputError(f"{name}: it is damaged. Fetch the archive again.") from error


def _other_program(name: str) -> InputError:
    return InputError(f"{name}: this office format cannot be read. Save it as .docx, .csv, .pdf or .txt.")
