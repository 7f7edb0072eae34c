"""How a study's model did on people whom it never saw, and what it says of a new video."""

from typing import Literal

from pydantic import BaseModel, Field


class Score(BaseModel):
    """Shares of the held-out people's ratings that were put on the right side of their own average."""

    dimension: str
    label: str
    ratings: int = Field(description="How many were held out.")
    accuracy: float = Field(description="From the video alone.")
    with_gaze: float | None = Field(description="Given those people's recordings too; null with no tracker.")
    majority: float = Field(description="Always giving the commoner answer of the people it learnt from.")
    same_video: float = Field(description="Giving their commoner answer for the same video.")


class StudyReport(BaseModel):
    gaze: Literal["recorded", "predicted"]
    videos: int
    viewings: int
    seconds: int = Field(description="The middle video's length.")
    split: tuple[int, int, int] = Field(description="The people it learnt from, stopped by and was tested on.")
    scores: list[Score]
    notes: list[str] = Field(description="What was left out or assumed.")


class Prediction(BaseModel):
    dimension: str
    label: str
    high: bool = Field(description="The study's people would likely rate it above their own average.")
    probability: float = Field(description="Of that. It isn't calibrated.")
    accuracy: float = Field(description="On held-out people, who watched the study's own videos.")
    majority: float = Field(description="The baseline for that accuracy.")
