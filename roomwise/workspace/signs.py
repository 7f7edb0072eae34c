"""Finding signs, learning a design of them, and comparing two."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from roomwise import extras, limits, readers, wording
from roomwise.errors import BadInput, NotFound, TooLarge
from roomwise.kg import signs as stored
from roomwise.kg.signs import Face, SignDesign, SignResult
from roomwise.kg.store import Entry
from roomwise.readers import tables
from roomwise.readers.file import File
from roomwise.tools.findings import Finding
from roomwise.tools.signage import rules, words
from roomwise.workspace.base import Base, afresh
from roomwise.workspace.sources import Id, Upload, opened

if TYPE_CHECKING:
    from roomwise.signage.designs import Candidate

Given = str | PathLike[str] | Upload
Folder = str | PathLike[str] | Sequence[Upload]

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif")


class Sign(BaseModel):
    label: str
    confidence: float
    box: tuple[int, int, int, int] = Field(description="x0, y0, x1, y1, in the upright picture's own pixels.")


class TrackedSign(Sign):
    """In a video. The box and confidence are those of the frame at `seconds`, where it was read most surely."""

    seconds: float
    start: float
    end: float


@dataclass(frozen=True)
class FoundSigns:
    file: str
    is_video: bool
    signs: list[Sign]
    kept: str | None  # the name that it is stored under
    annotated: Callable[[], bytes] = field(repr=False)  # a PNG or an MP4


class LearntDesign(BaseModel):
    name: str
    faces: list[Face]
    checks: list[Finding] = Field(description="Of the rules on letter and mounting height, where sizes were given.")
    left_out: list[str] = Field(description="Files that are neither artwork nor a table of sizes.")


@dataclass(frozen=True)
class Comparison:
    name: str  # that it is stored under
    result: SignResult
    plots: Callable[[], dict[str, bytes]] = field(repr=False)  # PNGs, by their captions
    videos: Callable[[], list[bytes]] = field(repr=False)  # an annotated MP4 for each design
    report: Callable[[], str] = field(repr=False)  # HTML


class Signs(Base):
    def find_signs(self, source: Given, design: str | None = None, *, keep: bool = False) -> FoundSigns:
        """The signs in a picture or video: the usual ones, or those of a learnt design.

        With `keep`, how they did in a video is stored, for questions.
        """
        upload = opened(source)
        entry, learnt = self._sign_design(design) if design else (None, None)
        with readers.opening(upload.data, upload.name) as file, extras.needed("vision"):
            from roomwise.signage.finding import find

            if keep and file.is_picture:
                raise BadInput("only a walkthrough can be kept, and this is a picture")
            signs, annotated, walk = find(file, learnt.detectors if learnt else ())
            kept = None
            if keep and walk and signs:
                trial = walk.trial(learnt.name, learnt.faces) if learnt else walk.trial(None)
                seen = wording.listing(words.spoken(one.meaning) for one in trial.meanings)
                result = SignResult(
                    trials=[trial], verdict=f"{wording.capital(wording.counted(trial.count, 'sign'))}: {seen}."
                )
                kept = self._keep_signs(
                    f"{file.name} ({entry.name})" if entry else file.name, result, result.verdict, [entry]
                )
        model = TrackedSign if walk else Sign
        return FoundSigns(file.name, bool(walk), [model(**sign) for sign in signs], kept, annotated)

    def learn_signs(
        self,
        artwork: Folder,
        name: str | None = None,
        photos: Folder = (),
        *,
        sizes: Mapping[str, str] = {},
        quick: bool = False,
    ) -> LearntDesign:
        """Learns a design from a file for each meaning, and stores it in place of any design of that name.

        `sizes`, such as {"letter_height": "50 mm"}, hold for every sign that the folder's table doesn't cover.
        """
        name = _name(artwork, name)
        files, left_out = _artwork(artwork)
        shown = _files(
            photos, "**/*", lambda file: file.suffix in (*_PICTURES, ".csv", ".txt"), 2 * limits.SIGN_PHOTOS + 1
        )[0]
        if photos and not shown:
            raise BadInput("There are no pictures among the photos.")
        with extras.needed("vision"):
            from roomwise.signage import designs

            learnt = designs.Candidate.read(name, files, sizes).learnt(designs.QUICK if quick else designs.FULL, shown)
        summary = f"a design of {wording.counted(len(learnt.faces), 'sign')}" + ", learnt quickly" * quick
        checks = [finding for face in learnt.faces for finding in rules.check(face, self.ontology)]
        name = self._keep_signs(name, learnt.kept(), summary)
        return LearntDesign(name=name, faces=list(learnt.faces), checks=checks, left_out=left_out)

    def compare_signs(
        self, first: Folder, second: Folder, videos: Sequence[Given] = (), *, quick: bool = False
    ) -> Comparison:
        """Says which design works better, and stores the result. Each is a learnt design's name, or artwork.

        `videos` are a walkthrough of each, in order. With none, both are walked past in the same generated corridors.
        """
        filmed = [File(upload.data, upload.name) for upload in map(opened, videos)]
        (a, one), (b, other) = self._candidate(first), self._candidate(second)
        with extras.needed("vision"):
            from roomwise.signage import comparing, designs, plots, report

            result, walks = comparing.compare(one, other, filmed, designs.QUICK if quick else designs.FULL)
        name = f"{one.name} vs {other.name}" + ", filmed" * bool(videos)
        drawn = cache(lambda: plots.plots(result.trials, walks))
        annotated = cache(lambda: [walk.annotated() for walk in walks])
        ontology, name = self.ontology, self._keep_signs(name, result, result.verdict, [a, b])
        return Comparison(name, result, drawn, annotated, lambda: report.html(result, drawn(), annotated(), ontology))

    def sign_designs(self) -> list[str]:
        """The names of the learnt designs, the latest first."""
        return [entry.name for entry in stored.listed(self._library.store, SignDesign)]

    def _sign_design(self, name: str) -> tuple[Entry, "Candidate"]:
        store = self._library.store
        named = [e for e in stored.listed(store, SignDesign) if name.casefold() in (e.id, e.name.casefold())]
        for entry, kept in stored.read(store, SignDesign, named):
            with extras.needed("vision"):
                from roomwise.signage.designs import Candidate
            return entry, Candidate.of(entry.name, kept)
        known = wording.listing(f"'{one}'" for one in self.sign_designs()[:8])
        hint = f"The learnt ones are {known}." if known else "None has been learnt yet."
        raise NotFound(f"There is no sign design '{name[: limits.LABEL_CHARS]}'. {hint}")

    def _candidate(self, given: Folder) -> tuple[Entry | None, "Candidate"]:
        """A learnt design's name wins over a folder's, as a room's does over a file's."""
        if isinstance(given, str):
            is_learnt = given.casefold() in map(str.casefold, self.sign_designs())
            if is_learnt or isinstance(given, Id) or not Path(given).exists():
                return self._sign_design(given)
        files, _ = _artwork(given)
        with extras.needed("vision"):
            from roomwise.signage.designs import Candidate
        return None, Candidate.read(_name(given, None if isinstance(given, str | PathLike) else "artwork"), files)

    def _keep_signs(self, name: str, kept: stored.K, summary: str, designs: Sequence[Entry | None] = ()) -> str:
        drawn_from = [entry for entry in designs if entry]
        return afresh(lambda: stored.keep(self._library, name[: limits.LABEL_CHARS], kept, summary, drawn_from)).name


def _name(artwork: Folder, name: str | None) -> str:
    if name is None and isinstance(artwork, str | PathLike):
        name = Path(artwork).resolve().name
    name = " ".join("".join(c if c.isprintable() else " " for c in name or "").split())
    if not 0 < len(name) <= limits.SIGN_NAME_CHARS:
        raise BadInput(f"Give the design a name, of up to {limits.SIGN_NAME_CHARS} characters.")
    return name


def _artwork(folder: Folder) -> tuple[list[File], list[str]]:
    def wanted(file: File) -> bool:
        return file.suffix in (".svg", *_PICTURES) or (tables.matches(file) and "size" in file.stem.lower())

    return _files(folder, "*", wanted, 2 * limits.SIGN_MEANINGS + 1)


def _files(folder: Folder, pattern: str, wanted: Callable[[File], bool], most: int) -> tuple[list[File], list[str]]:
    """Those that are wanted, going by their names, and the names of the rest."""
    given: Sequence[Path | Upload]
    if isinstance(folder, str | PathLike):
        if not Path(folder).is_dir():
            raise BadInput(
                f"{folder}: {'this is a file; give its folder' if Path(folder).exists() else 'no such folder'}"
            )
        given = sorted(path for path in Path(folder).glob(pattern) if path.is_file())
    else:
        given = folder
    given = [one for one in given if not one.name.startswith(".")]
    if len(chosen := [one for one in given if wanted(File(b"", one.name))]) > most:
        raise TooLarge(f"There are {len(chosen):,} files, and {most:,} is the most that can be used.")
    left_out = [one.name for one in given if not wanted(File(b"", one.name))]
    return [File(upload.data, upload.name) for upload in map(opened, chosen)], left_out
