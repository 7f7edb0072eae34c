import numpy as np
import pytest

from roomwise.errors import BadInput
from roomwise.readers.study import trackers

PRO_LAB = """\
Recording timestamp;Sensor;Participant name;Recording name;Event;Event value;Presented Media name;\
Presented Media width [px];Presented Media height [px];Presented Media position X [DACS px];\
Presented Media position Y [DACS px];Gaze point X [DACS px];Gaze point Y [DACS px];\
Pupil diameter left [mm];Validity left
5000000;Eye Tracker;Ann;R1;;;loft.mp4;1000;500;100;50;600;300;3,125;Valid
5010000;;Ann;R1;KeyboardEvent;space;;;;;;;;;
5015000;Mouse;Ann;R1;;;loft.mp4;1000;500;100;50;;;;
5020000;Eye Tracker;Ann;R1;;;loft.mp4;1000;500;100;50;1.100;50;9,9;Invalid
5040000;Eye Tracker;Ann;R1;;;loft.mp4;1000;500;100;50;;;;Invalid
100000;Eye Tracker;Bo;R2;;;barn.mp4;1000;500;100;50;100;550;4,5;Valid
120000;Eye Tracker;Bo;R2;;;barn.mp4;1000;500;100;50;100;550;4,5;Valid
"""

EYELINK = """\
** CONVERTED FROM a.edf
MSG 10 DISPLAY_COORDS 0 0 999 499
12.5 7 3 4 5 6 7 8
MSG 900 TRIALID 1
START 1000 LEFT RIGHT SAMPLES EVENTS
PUPIL AREA
1000 400.0 250.0 900.0 600.0 250.0 1600.0 .....
MSG 1006 4 SYNCTIME
1002 . . 0.0 600.0 250.0 1600.0 C....
1004 400.0 250.0 100.0 600.0 250.0 1600.0 .....
EBLINK L 1002 1004 4
END 1005 SAMPLES EVENTS
MSG 1100 !V TRIAL_VAR video loft.mp4
MSG 1101 !V TRIAL_VAR subject 7
MSG 1900 TRIALID 2
START 2000 RIGHT SAMPLES EVENTS
2000 100.0 100.0 400.0 127.0 ...
2002 100.0 100.0 400.0 127.0 ...
2004 100.0
"""


def read(folder, text, encoding="utf-8"):
    (path := folder / "export.txt").write_text(text, encoding=encoding)
    return trackers.read(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pro_lab_has_decimal_commas_event_rows_and_several_people(tmp_path, encoding):
    ann, bo = read(tmp_path, "Exported today\n" + PRO_LAB, encoding)
    assert (ann.participant, ann.stimulus, bo.participant, bo.stimulus) == ("Ann", ["loft.mp4"], "Bo", ["barn.mp4"])
    np.testing.assert_allclose(ann.seconds, [5, 5.02, 5.04])
    np.testing.assert_allclose(ann.gaze, [[0.5, 0.5], [1, 0], [np.nan, np.nan]])
    np.testing.assert_allclose(ann.pupils[:, 0], [3.125, np.nan, np.nan])
    assert [mark.text for mark in ann.marks] == ["KeyboardEvent space"]


def test_eyelink_has_trials_blinks_and_one_eye_or_two(tmp_path):
    first, second = read(tmp_path, EYELINK)
    np.testing.assert_allclose(first.pupils, [[30, 40], [np.nan, 40], [np.nan, 40]])
    np.testing.assert_allclose(first.gaze, [[0.5, 0.5], [0.6, 0.5], [0.6, 0.5]])
    assert (first.participant, first.onset, first.screen) == ("7", 1.002, 2)
    assert (1.002, "loft.mp4", False) in first.marks
    np.testing.assert_allclose(second.pupils, [[np.nan, 20]] * 2)


def test_a_narrow_video_leaves_the_sides_of_the_screen_empty(tmp_path):
    np.testing.assert_allclose(read(tmp_path, EYELINK)[0].gaze_on(1)[1], [0.7, 0.5])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PRO_LAB.replace("600;300", "far;300"), "'far' under 'Gaze point X' isn't a number"),
        (PRO_LAB.replace("Presented Media width", "Other"), "can't be placed"),
        (PRO_LAB.replace("Recording timestamp", "When"), "no 'Recording timestamp' column"),
        (PRO_LAB.splitlines()[0], "no samples"),
        (EYELINK.replace("DISPLAY_COORDS", "HELLO"), "the screen's size"),
    ],
)
def test_an_export_that_cant_be_used_says_why(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, text)


def test_another_table_is_not_an_export(tmp_path):
    assert read(tmp_path, "participant,video,time,light\n1,loft,3,4\n") is None


@pytest.mark.parametrize(
    ("name", "samples", "seconds", "pupil"),
    [("tobii-studio.tsv", 1581, 13.1, 2.9), ("eyelink.asc", 13224, 13.2, 6000), ("gazepoint.csv", 1165, 19.1, 3.9)],
)
def test_real_exports(data, name, samples, seconds, pupil):
    parts = trackers.read(data / "vision" / "tracker-exports" / name)
    assert sum(len(part.seconds) for part in parts) == samples
    assert sum(part.length for part in parts) == pytest.approx(seconds, abs=0.1)
    assert np.nanmean(np.vstack([part.pupils for part in parts])) == pytest.approx(pupil, rel=0.05)
    assert np.abs(np.nanmean(parts[0].gaze, axis=0) - 0.5).max() < 0.2


def test_an_export_that_excel_saved_again_keeps_its_times(tmp_path):
    ann, _ = read(tmp_path, PRO_LAB.replace("timestamp", "timestamp [µs]"), "cp1252")
    np.testing.assert_allclose(ann.seconds, [5, 5.02, 5.04])
