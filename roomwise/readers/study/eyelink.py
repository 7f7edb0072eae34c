"""EyeLink's ASC text, as edf2asc writes it, to a recording for each trial."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from roomwise.errors import BadInput
from roomwise.readers.study.recording import Mark, Recording

_BEGINS = re.compile(r"^(\*\* (CONVERTED|TYPE: EDF)|(MSG|START)\s+\d)", re.MULTILINE)
_MESSAGE = re.compile(r"MSG\s+(\d+(?:[.,]\d+)?)\s+(?:(-?\d+)\s+(?=\S))?(.*)")  # an offset says how late it was sent
_SCREEN = re.compile(r"(?:GAZE|DISPLAY)_COORDS[\s=]+" + r"(-?\d+)(?:[.,]\d+)?[\s,]*" * 4)
_ONSET = re.compile(r"SYNCTIME|!V VFRAME|(display|video|movie|stim\w*?)[ _]?(on|onset|start)(?![a-z])", re.IGNORECASE)
_FRAME = re.compile(r"!V VFRAME(?:\s+-?\d+){3}\s+(.*)")
_VARIABLE = re.compile(r"!V TRIAL_VAR\s+(\S+)\s+(.*)")
_PERSON = re.compile(r"(participant|subject|subj)_?(id|name|nr)?", re.IGNORECASE)
_SETUP = re.compile(r"!CAL|!MODE|VALIDATE|RECCFG|ELCL|THRESHOLDS|DRIFTCORRECT|CAMERA|RETRACE|FRAMERATE")


def matches(head: str) -> bool:
    return bool(_BEGINS.search(head))


@dataclass
class _Trial:
    samples: "array[float]" = field(default_factory=lambda: array("d"))  # the time, then x, y and size for two eyes
    marks: list[Mark] = field(default_factory=list)
    blinks: list[tuple[int, float, float]] = field(default_factory=list)  # the eye, from and to
    onset: float | None = None


class _Reader:
    def __init__(self) -> None:
        self.trials, self.participant = [_Trial()], ""
        self.screen: list[float] = []
        self.eyes, self.area, self.named_trials = "", False, False

    def read(self, line: str) -> None:
        if not (words := line.split()):
            return
        if line[0].isdigit():
            if self.eyes:  # outside a block, such a line is a calibration's
                self._sample(words)
        elif words[0] == "MSG" and (message := _MESSAGE.match(line)):
            self._message((_number(message[1]) - float(message[2] or 0)) / 1000, message[3].strip())
        elif words[0] in ("START", "SAMPLES"):
            if "HREF" in words[:2] or "PUPIL" in words[:2]:
                raise BadInput("its samples aren't positions on the screen; convert it again with edf2asc -sg")
            self.eyes = "L" * ("LEFT" in words) + "R" * ("RIGHT" in words)
            if words[0] == "START" and self.trials[-1].samples and not self.named_trials:
                self.trials.append(_Trial())
        elif words[0] == "END":
            self.eyes = ""
        elif words[0] == "PUPIL":
            self.area = "AREA" in words
        elif words[0] == "EBLINK" and len(words) > 3:
            self.trials[-1].blinks.append((words[1] == "R", _number(words[2]) / 1000, _number(words[3]) / 1000))

    def _sample(self, words: list[str]) -> None:
        if len(words) <= 3 * len(self.eyes):  # the last line of a file that was cut short
            return
        row = [_number(words[0]) / 1000, *[np.nan] * 6]
        for place, eye in enumerate(self.eyes):
            x, y, size = map(_number, words[1 + 3 * place : 4 + 3 * place])
            if size > 0:
                at = 4 if eye == "R" else 1
                row[at : at + 3] = x, y, size**0.5 if self.area else size
        self.trials[-1].samples.extend(row)

    def _message(self, seconds: float, text: str) -> None:
        if screen := _SCREEN.match(text):
            self.screen = [float(edge) for edge in screen.groups()]
            return
        if text.startswith("TRIALID"):
            self.named_trials = True
            self.trials.append(_Trial())
        trial = self.trials[-1]
        if variable := _VARIABLE.match(text):
            if _PERSON.fullmatch(variable[1]):
                self.participant = variable[2]
            else:
                trial.marks.append(Mark(seconds, variable[2], timed=False))
        elif not _SETUP.match(text):
            if trial.onset is None and _ONSET.search(text):
                trial.onset = seconds
            text = frame[1] if (frame := _FRAME.match(text)) else text
            if not trial.marks or trial.marks[-1].text != text:
                trial.marks.append(Mark(seconds, text, timed=not text.startswith("TRIALID")))

    def recording(self, trial: _Trial) -> Recording:
        rows = np.array(trial.samples).reshape(-1, 7)
        rows = rows[np.unique(rows[:, 0], return_index=True)[1]]  # at 2,000 Hz, two samples can share a time
        seconds, eyes = rows[:, 0], rows[:, 1:].reshape(-1, 2, 3)
        for eye, start, end in trial.blinks:
            eyes[(seconds >= start) & (seconds <= end), int(eye)] = np.nan
        corner, size = np.array(self.screen[:2]), np.array(self.screen[2:]) - self.screen[:2] + 1
        points = np.ma.masked_invalid(eyes[:, :, :2]).mean(axis=1).filled(np.nan)
        onset = seconds[0] if trial.onset is None else trial.onset
        marks = [mark if mark.timed else mark._replace(seconds=onset) for mark in trial.marks]
        gaze, shape = (points - corner) / size, float(size[0] / size[1])
        return Recording(seconds, gaze, eyes[:, :, 2], shape, self.participant, marks=marks, onset=onset)


def read(lines: Iterable[str]) -> Iterator[Recording]:
    reader = _Reader()
    for line in lines:
        reader.read(line)
    if not (trials := [trial for trial in reader.trials if trial.samples]):
        raise BadInput("there are no samples in it; convert it again, with samples as well as events")
    if not reader.screen or reader.screen[2] <= reader.screen[0] or reader.screen[3] <= reader.screen[1]:
        raise BadInput("no GAZE_COORDS or DISPLAY_COORDS message gives the screen's size")
    return map(reader.recording, trials)


def _number(word: str) -> float:
    try:
        return float(word.replace(",", "."))
    except ValueError:  # a full stop, for a lost eye
        return np.nan
