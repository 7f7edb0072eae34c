"""Rebuilding the shipped weights, and learning a study."""

import pkgutil
from os import PathLike
from pathlib import Path

from roomwise import extras, training
from roomwise.errors import BadInput
from roomwise.models.aesthetics.report import StudyReport
from roomwise.workspace.studying import Studying


class Training(Studying):
    def train(self, model: str, data: str | PathLike[str] | None = None) -> Path | StudyReport:
        """Rebuilds shipped weights in place, and returns their path. `data` is the folder of public data sets.

        "aesthetics" instead learns the study in `data`, keeps its model in the store, and returns its scores.
        """
        if model == "aesthetics":
            return self._study(data)
        recipes = [module.name for module in pkgutil.iter_modules(training.__path__) if module.name[0] != "_"]
        recipes.remove("classifier")  # how any classifier is learnt; "labels" ships three
        if model not in recipes:
            raise BadInput(f"There is no model '{model}'. Choose from: {', '.join(recipes)}.")
        with extras.needed("train"):
            recipe = pkgutil.resolve_name(f"{training.__name__}.{model}:train")
            path: Path = recipe(data and Path(data), self._encoder)
        return path
