"""Layouts."""

from collections.abc import Iterable

from pydantic import BaseModel, Field, field_serializer

from roomwise.agents.planner import wishing
from roomwise.errors import BadInput
from roomwise.rooms import plan
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Advice, Context
from roomwise.tools.layout import offering, telling
from roomwise.tools.layout.brief import Wish
from roomwise.tools.layout.briefing import Order
from roomwise.tools.layout.profiles import profile_called
from roomwise.tools.registry import Unanswerable
from roomwise.units import Units
from roomwise.workspace.base import Base
from roomwise.workspace.sources import Source


class Unfitted(BaseModel):
    id: str | None
    label: str
    why: str


class Layouts(BaseModel):
    """`layouts`, `advice` and `plans` run side by side, the best first."""

    layouts: list[Room]
    advice: list[Advice] = Field(
        description="Each layout's reasons, its scores (`effects`) and the changes that make it."
    )
    plans: list[str] = Field(description="SVG.")
    unplaced: list[Unfitted] = Field(description="What didn't fit.")
    lead: str
    notes: list[str] = Field(description="Sentences that hold for every layout.")
    assumptions: list[str]
    text: str = Field(description="All of it in words.")

    @field_serializer("layouts", when_used="json")
    def _as_files(self, rooms: list[Room]):  # type: ignore[no-untyped-def]  # a return type would hide Room's schema
        return [room.to_file() for room in rooms]


class LayingOut(Base):
    def layouts(
        self,
        room: Source,
        profile: str | None = None,
        items: str | Iterable[str] = (),
        wishes: str | Iterable[Wish] = (),
    ) -> Layouts:
        """Up to three different layouts. Nothing is stored: to keep one, pass its advice's changes to `change`.

        `profile` is wheelchair, child or autism. `items`, such as "bed, 2 armchairs, a 140 cm desk", take the place of
        the room's own furniture. `wishes` are like "bed opposite the window, sofa facing the TV".
        """
        scene = self._main(room)
        ontology, units = scene.ontology, Units(scene.room.units or "metric")
        if isinstance(wishes, str):
            wishes = wishing.required(wishes, self._agent(ontology).planner.parser, scene) if wishes.strip() else ()
        who = profile_called(profile, ontology) if profile else None
        words = [text for text in ([items] if isinstance(items, str) else items) if text.strip(" ,")]
        try:
            offer = offering.offer(Context(scene, units), Order(who, words, wishes=tuple(wishes)))
        except Unanswerable as lacking:
            raise BadInput(lacking.finding.text) from None
        rooms, advice = [one.layout.room for one in offer.options], [one.advice for one in offer.options]
        return Layouts(
            layouts=[one.model_copy(update={"id": None}) for one in rooms],
            advice=advice,
            plans=[plan.draw(Scene(one, ontology), units) for one in rooms],
            unplaced=[Unfitted(id=item.id, label=item.label, why=why) for item, why in offer.unplaced],
            lead=offer.lead,
            notes=list(offer.notes),
            assumptions=list(offer.assumptions),
            text=telling.written(offer.lead, advice, offer.notes, offer.assumptions),
        )
