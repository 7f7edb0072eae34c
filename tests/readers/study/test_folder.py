import numpy as np
import pytest
from PIL import Image

from benchmarks import simulated_study as simulated
from roomwise.errors import BadInput
from roomwise.readers.study import folder


@pytest.fixture
def study(tmp_path):
    """P01 and P02 rated the videos "loft" and "2"."""
    for name in ("loft", "2"):
        simulated.write_video(tmp_path / f"{name}.mp4", [Image.new("RGB", (320, 180))] * 10)
    (tmp_path / "ratings.csv").write_text("participant,video,light\nP01,loft,1\nP01,2,2\np1,2,4\nP02,loft,3\nP02,2,4")
    return tmp_path


@pytest.fixture
def read(study, ontology):
    return lambda: folder.read(study, ontology.dimensions.values())


def export(path, media="NewMedia0", said=None, seconds=2):
    """Gazepoint's, with a pupil that is as wide as the clock says."""
    rows = (f"{media},{n / 10},0.5,0.5,{n / 10},{(said or {}).get(n / 10, '')}" for n in range(70, 70 + 10 * seconds))
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["MEDIA_NAME,TIME,BPOGX,BPOGY,LPMM,USER", *rows]))


def recorded(study):
    return {(one.participant, one.video): one.recording for one in study.viewings if one.recording}


@pytest.mark.parametrize(
    ("name", "media", "viewing"),
    [
        ("p01_Loft.csv", "NewMedia0", ("P01", "loft")),
        ("P01_2.csv", "NewMedia0", ("P01", "2")),
        ("sub-002/loft.csv", "NewMedia0", ("P02", "loft")),
        ("User 2_all_gaze.csv", r"C:\clips\LOFT.mp4", ("P02", "loft")),
        ("P01 loft.csv", "2.mp4", ("P01", "2")),
    ],
)
def test_a_recording_is_matched_by_its_columns_or_else_its_path(study, read, name, media, viewing):
    export(study / name, media)
    assert [*recorded(read())] == [viewing]


@pytest.mark.parametrize(
    ("name", "inside", "people"),
    [
        ("loft.tsv", ["P1", "P2"], ["P01", "P02"]),
        ("loft export 2.tsv", ["P1"], ["P01"]),
        ("P2 loft.tsv", ["New"], ["P02"]),
    ],
)
def test_who_is_taken_from_the_export_unless_the_path_names_someone(study, read, name, inside, people):
    rows = (f"{who}\t{100 * n}\t3.1" for who in inside for n in range(20))
    (study / name).write_text("\n".join(["ParticipantName\tRecordingTimestamp\tPupilLeft", *rows]))
    assert [*recorded(read())] == [(person, "loft") for person in people]


def test_messages_cut_a_sitting_into_viewings_whose_clocks_start_at_zero(study, read):
    export(study / "P02.csv", said={7.5: "trial 2", 8: "play loft", 10: "stop loft", 12: "play 2.mp4"}, seconds=9)
    found = recorded(read())
    assert {video: one.pupils[0, 0] for (_, video), one in found.items()} == {"loft": 8, "2": 12}
    np.testing.assert_allclose(found["P02", "2"].seconds, np.arange(20) / 10, atol=1e-9)


def test_what_is_left_out_is_told(study, read):
    export(study / "P01_loft.csv")
    export(study / "P01_loft_fixations.csv", seconds=1)
    (study / "people.csv").write_text("participant,age\nP01,30")
    (study / "notes.txt").write_text("Ask Sam, then run it again.")
    notes = " ".join(read().notes)
    for part in ("people.csv: no ratings", "twice are averaged: P01 on 2", "P01_loft_fixations.csv", "for 3 viewings"):
        assert part in notes


def test_one_error_names_every_recording_with_no_video_or_rating(study, read):
    export(study / "P09_loft.csv")
    export(study / "P08_loft_take_2.csv")
    export(study / "P01_loft3.csv")
    export(study / "P01.csv", "attic.mp4")
    export(study / "P03_loft.csv")
    (study / "more.csv").write_text("participant,video,light\nP03,cellar,3")
    with pytest.raises(BadInput) as error:
        read()
    for part in (
        "P09_loft.csv has no ratings",
        "P08_loft_take_2.csv has no ratings",
        "P01_loft3.csv has no video",
        "P01.csv has no video 'attic.mp4'",
        "P03_loft.csv has no ratings of 'loft'",
        "the ratings of 'cellar' have no video",
    ):
        assert part in str(error.value)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("attic.mp4", "attic.mp4: the video is damaged"), ("Loft.mov", "have one name"), ("P01.edf", "edf2asc")],
)
def test_a_file_that_cant_be_used_is_named(study, read, name, cause):
    (study / name).write_bytes((study / "loft.mp4").read_bytes() if name == "Loft.mov" else b"nothing")
    with pytest.raises(BadInput, match=cause):
        read()
