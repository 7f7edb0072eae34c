"""A document's text, in passages of a few sentences that know their page or line."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from roomwise import limits, progress
from roomwise.errors import BadInput, RoomwiseError, TooLarge
from roomwise.readers import sentences
from roomwise.readers.file import File

MARKDOWN = (".md", ".markdown")

_PASSAGE_CHARS = 600  # about as much as the encoder reads
_BULLET = re.compile(r"\s*(?:[-*•–▪◦]|\d{1,2}[.)])\s+")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\xad\ud800-\udfff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


class Passage(NamedTuple):
    text: str
    unit: Literal["page", "line"]
    number: int


def is_pdf(file: File) -> bool:
    return file.begins(rb"\s*%PDF-")


def read(file: File) -> tuple[list[Passage], list[str]]:
    """With a note on what was left out."""
    if is_pdf(file):
        pages = _pages(file)
        blocks = [Passage(text, "page", n) for n, page in enumerate(pages, 1) for _, text in _paragraphs(page)]
        if not blocks:
            raise BadInput("this PDF has only pictures, such as scans or plans; run text recognition (OCR) on it first")
        blank = sum(not page.strip() for page in pages)
        return list(_cut(blocks)), [f"No text was found on {blank} of its {len(pages)} pages."] * bool(blank)
    if file.suffix == ".pdf" or "\0" in file.head:
        raise BadInput("this is neither text nor a valid PDF")
    _within_limit(len(file.text))
    lines = _markdown(file.text) if file.suffix in MARKDOWN else _paragraphs(file.text)
    if not (found := list(_cut(Passage(text, "line", line) for line, text in lines))):
        raise BadInput("there is no prose in it")
    return found, []


def _within_limit(characters: int) -> None:
    if characters > limits.DOCUMENT_CHARS:
        raise TooLarge(f"a document can have at most {limits.DOCUMENT_CHARS:,} characters; split it")


def _pages(file: File) -> list[str]:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each fault that it works round
    pages: list[str] = []
    try:
        reader = PdfReader(io.BytesIO(file.data))
        if len(reader.pages) > limits.DOCUMENT_PAGES:
            raise TooLarge(f"a PDF can have at most {limits.DOCUMENT_PAGES:,} pages; split it")
        for page in progress.track(list(reader.pages), "Reading pages"):
            pages.append(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", page.extract_text()))
            _within_limit(sum(map(len, pages)))
    except RoomwiseError:
        raise
    except (FileNotDecryptedError, DependencyError):
        raise BadInput("this PDF is encrypted; save a copy without a password") from None
    except Exception:  # a damaged file can raise nearly anything
        raise BadInput("this PDF is damaged or cut short") from None
    return pages


def _markdown(text: str) -> Iterator[tuple[int, str]]:
    """The prose, without its marks, pictures or code."""
    from markdown_it import MarkdownIt

    text = re.sub(r"(?s)\A---\r?\n\w+:.*?\n---", lambda matter: "\n" * matter[0].count("\n"), text)
    for block in MarkdownIt().enable("table").parse(text):
        if block.children and block.map:
            parts = (
                " " if "break" in c.type else c.content * (c.type in ("text", "code_inline")) for c in block.children
            )
            yield block.map[0] + 1, "".join(parts)


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each with its first line. One ends at a blank line, a bullet, or a short line before a capital."""
    lines = text.splitlines()
    short = 0.6 * min(100, max(map(len, lines), default=0))
    start, held = 0, list[str]()
    for number, line in enumerate([*lines, ""], 1):
        bullet = _BULLET.match(line)
        if held and (bullet or not line.strip() or (len(held[-1]) < short and line.lstrip()[0].isupper())):
            yield start, " ".join(held)
            held = []
        if line.strip():
            start = start if held else number
            held.append(line[bullet.end() :] if bullet else line)


def _cut(blocks: Iterable[Passage]) -> Iterator[Passage]:
    for block in blocks:
        held = ""
        for sentence in sentences.split(" ".join(_CONTROL.sub("", block.text.translate(_LIGATURES)).split())):
            if held and len(held) + len(sentence) > _PASSAGE_CHARS:
                yield block._replace(text=held)
                held = ""
            held = f"{held} {sentence}".lstrip()
        if any(map(str.isalpha, held)):
            yield block._replace(text=held)
