"""Learning a studio's own study of how rooms feel, and finding its model again."""

from base64 import b64decode, b64encode
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from roomwise import extras
from roomwise.errors import BadInput, Unavailable
from roomwise.kg import studies
from roomwise.kg.store import Entry, Store
from roomwise.models.aesthetics.report import StudyReport
from roomwise.workspace.base import Base, afresh

if TYPE_CHECKING:
    from roomwise.models.aesthetics.model import StudyModel


class Studying(Base):
    def _study(self, data: str | PathLike[str] | None) -> StudyReport:
        if data is None:
            raise BadInput(
                "Give the study's folder, with its videos, ratings and any eye tracker's exports: --data DIR"
            )
        with extras.needed("vision"):
            from roomwise.training import aesthetics

            model = aesthetics.learn(Path(data), [*self.ontology.dimensions.values()])
        report = model.report
        # The notes name participants, of whom nothing is stored.
        said = report.model_copy(update={"notes": []}).model_dump_json()
        study = studies.Study(report=said, weights=b64encode(model.weights).decode())
        summary = f"a model learnt from {report.viewings:,} viewings of {report.videos} videos"
        afresh(lambda: studies.keep(self._library, study, summary))
        return report

    def _study_model(self) -> "StudyModel | None":
        """Cheap when there is none."""
        entry = studies.latest(self._library.store)
        return _loaded(self._library.store, entry) if entry else None


@lru_cache(maxsize=1)  # an entry holds its record's version, so a value is never stale
def _loaded(store: Store, entry: Entry) -> "StudyModel | None":
    if not (record := store.read(studies.KIND, entry.id)):
        return None
    with extras.needed("vision"):
        from roomwise.models.aesthetics.model import StudyModel
    try:
        study = studies.Study.of(record)
        return StudyModel.load(b64decode(study.weights), StudyReport.model_validate_json(study.report))
    except ValueError:
        raise Unavailable(f"The study's model can't be read. Train it again, or remove '{studies.NAME}'.") from None
