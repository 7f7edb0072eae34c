"""A simulated study with a known signal, written out as the files that a real one has. No person took part.

A room has five traits, which its video shows. A viewing has two private reactions, which only the tracker shows:
arousal widens the pupil, and absorption holds the gaze on one place. Each rating is a known mix of these, plus noise,
on a scale that each person shifts and stretches in their own way.
"""

import csv
import sys
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

CAUSES = ("light", "clutter", "order", "plants", "warmth", "arousal", "absorption")
OBJECTIVE = {
    "light": {"light": 1},
    "complexity": {"clutter": 1, "arousal": 0.4},
    "organisation": {"order": 1},
    "naturalness": {"plants": 1},
}
SUBJECTIVE = {
    "colour comfort": {"warmth": 1, "absorption": 0.5},
    "interest": {"clutter": 0.7, "absorption": 1},
    "valence": {"light": 0.7, "plants": 0.7, "absorption": 0.7},
    "stimulation": {"clutter": 0.7, "arousal": 1},
    "vitality": {"plants": 1, "arousal": 0.7},
    "comfort": {"warmth": 1, "arousal": -0.7},
    "relaxation": {"clutter": -0.7, "arousal": -1},
    "hominess": {"warmth": 1, "plants": 0.5, "absorption": 0.5},
    "uplift": {"light": 1, "arousal": 0.7},
    "approachability": {"order": 0.7, "light": 0.5, "absorption": 0.7},
    "explorability": {"clutter": 0.5, "absorption": -1},
}
MIXES = {name: np.array([mix.get(c, 0) for c in CAUSES]) for name, mix in (OBJECTIVE | SUBJECTIVE).items()}
NOISE = 0.4  # beside a signal of 1
WIDTH, HEIGHT, FPS, HERTZ = 320, 180, 5, 60


def traits(videos, rng):
    """Evenly spread, and each in an order of its own."""
    return np.column_stack([rng.permutation(np.linspace(-1.6, 1.6, videos)) for _ in range(5)])


def walk(room, seconds, rng):
    """Frames of a pan along a drawn wall."""
    light, clutter, order, plants, warmth = (room + 1.6) / 3.2
    span = 3 * WIDTH
    wall = Image.new("RGB", (span, HEIGHT), (int(170 + 65 * warmth), 195, int(230 - 90 * warmth)))
    draw = ImageDraw.Draw(wall)
    draw.rectangle((0, 130, span, HEIGHT), fill=(140, 120, 100))
    for place in range(count := int(6 + 42 * clutter)):
        centre = np.array([(place // 2 + 0.5) * span / -(-count // 2), 35 + 45 * (place % 2)])
        centre += (1 - order) * rng.normal(0, 14, 2)
        turn = (1 - order) * rng.uniform(-45, 45)
        colour = (int(rng.integers(40, 230)), int(rng.integers(30, 90)), int(rng.integers(40, 230)))
        draw.regular_polygon((*centre, 17), 4, turn, fill=colour, outline=(30, 30, 30))
    for x in (np.arange(count := round(12 * plants)) + rng.random(count)) * span / max(count, 1):
        draw.rectangle((x - 8, 145, x + 8, 165), fill=(110, 70, 40))
        for dx, dy in rng.normal(0, 10, (25, 2)):
            leaf = (30, int(rng.integers(100, 180)), 40)
            draw.ellipse((x + dx - 6, 125 + dy - 4, x + dx + 6, 125 + dy + 4), fill=leaf)
    wall = ImageEnhance.Brightness(wall).enhance(0.45 + 0.6 * light)
    return [wall.crop((x, 0, x + WIDTH, HEIGHT)) for x in np.linspace(0, span - WIDTH, seconds * FPS).round()]


def write_video(path, frames):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("mpeg4", FPS, width=WIDTH, height=HEIGHT, bit_rate=600_000)
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_image(frame)))
        container.mux(stream.encode())


def eyes(causes, seconds, rng):
    """Times, gaze as shares of the screen, and the pupil in millimetres, which is NaN in a blink."""
    light, *_, arousal, absorption = causes
    times = np.arange(seconds * HERTZ) / HERTZ
    change = (0.07 * arousal - 0.02 * light) * (1 - np.exp(-times / 1.5))
    drift = 0.02 * np.sin(2 * np.pi * (rng.uniform(0.1, 0.4) * times + rng.random()))
    pupil = rng.uniform(3, 5) * (1 + change + drift) + rng.normal(0, 0.015, len(times))
    fixations = rng.normal(0, 0.11 * np.exp(-0.7 * absorption), (4 * seconds, 2)) + rng.uniform(0.4, 0.6, 2)
    gaze = fixations[(times * 4).astype(int)] + rng.normal(0, 0.004, (len(times), 2))
    for blink in rng.uniform(0, seconds, seconds // 4):
        pupil[np.abs(times - blink) < 0.12] *= 0.6  # the lid, half closed
        pupil[np.abs(times - blink) < 0.09] = np.nan
    gaze[np.isnan(pupil)] = np.nan
    return times, gaze, pupil


def tobii(path, person, viewings):
    """Pro Lab's layout, with decimal commas, microseconds, event rows and a stimulus that isn't a video."""
    header = ["Recording timestamp [μs]", "Sensor", "Participant name", "Recording name", "Event", "Event value"]
    header += ["Recording resolution width [px]", "Recording resolution height [px]", "Presented Media name"]
    header += ["Gaze point X [DACS px]", "Gaze point Y [DACS px]"]
    header += ["Pupil diameter left [mm]", "Pupil diameter right [mm]"]
    rows, clock = [header], 7.5
    for video, (times, gaze, pupil) in viewings:
        cross = np.arange(10) / HERTZ, np.full((10, 2), 0.5), np.full(10, 4.0)
        for shown, samples in (("cross.png", cross), (f"{video}.mp4", (times, gaze, pupil))):
            rows.append([round(clock * 1e6), "", person, "Recording1", "StimulusStart", shown, 1920, 1080, *[""] * 5])
            for time, (x, y), size in zip(*samples, strict=True):
                values = (
                    f"{v:.3f}".replace(".", ",").replace("nan", "") for v in (x * 1920, y * 1080, size, size + 0.2)
                )
                stamp = round((clock + time) * 1e6)
                rows.append([stamp, "Eye Tracker", person, "Recording1", "", "", 1920, 1080, shown, *values])
            clock += samples[0][-1] + 1 / HERTZ
    _write(path.with_name(f"Export {person[1:]}.tsv"), rows, "\t")


def eyelink(path, _, viewings):
    """Binocular, in areas, with the video named only after each trial."""
    lines, clock = ["** CONVERTED FROM study.edf", "MSG\t1 DISPLAY_COORDS 0 0 1919 1079"], 2_000_000
    for trial, (video, samples) in enumerate(viewings, 1):
        lines += [f"MSG\t{clock} TRIALID {trial}", f"START\t{clock} \tLEFT\tRIGHT\tSAMPLES\tEVENTS", "PUPIL\tAREA"]
        lines.append(f"MSG\t{clock} SYNCTIME")
        for time, (x, y), size in zip(*samples, strict=True):
            eye = ".\t.\t0.0" if np.isnan(size) else f"{x * 1920:.1f}\t{y * 1080:.1f}\t{90 * size**2:.1f}"
            lines.append(f"{clock + round(time * 1000)}\t{eye}\t{eye}\t.....")
        clock += round(samples[0][-1] * 1000) + 2000
        lines += [f"END\t{clock} \tSAMPLES\tEVENTS", f"MSG\t{clock} !V TRIAL_VAR video {video}.mp4"]
    path.with_suffix(".asc").write_text("\n".join(lines) + "\n")


def gazepoint(path, person, viewings):
    rows = [["MEDIA_NAME", "TIME(2000/01/01 00:00:00.000)", "BPOGX", "BPOGY", "BPOGV", "LPMM", "LPMMV", ""]]
    for video, samples in viewings:
        for time, (x, y), size in zip(*samples, strict=True):
            valid = int(not np.isnan(size))
            x, y, size = (f"{value if valid else 0:.5f}" for value in (x, y, size))
            rows.append([video, f"{time:.5f}", x, y, valid, size, valid, ""])
    _write(path.with_name(f"User {int(person[1:])}_all_gaze.csv"), rows, ",")


def write(folder: Path, *, people=28, videos=16, each=8, seconds=12, dimensions=MIXES, tracked=True, seed=0):
    """The paper's design by default, but for the videos' length. People take the three trackers in turn."""
    rng = np.random.default_rng(seed)
    (folder / "videos").mkdir(parents=True)
    (folder / "gaze").mkdir()
    rooms = {f"room-{number}": room for number, room in enumerate(traits(videos, rng), 1)}
    for name, room in rooms.items():
        write_video(folder / "videos" / f"{name}.mp4", walk(room, seconds, rng))
    rows = [["participant", "video", *dimensions]]
    for number in range(1, people + 1):
        person, middle, stretch, viewings = f"P{number:02}", rng.uniform(3, 5), rng.uniform(0.8, 1.4), []
        for video in rng.choice([*rooms], each, replace=False):
            causes = np.r_[rooms[video], rng.normal(size=2)]
            felt = np.array([MIXES[name] @ causes / np.linalg.norm(MIXES[name]) for name in dimensions])
            felt += rng.normal(0, NOISE, len(felt))
            rows.append([person, video, *(middle + stretch * felt).round().clip(1, 7).astype(int)])
            viewings.append((video, eyes(causes, seconds, rng)))
        if tracked:
            (tobii, eyelink, gazepoint)[number % 3](folder / "gaze" / person, person, viewings)
    _write(folder / "ratings.csv", rows, ",")


def _write(path, rows, separator):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)


if __name__ == "__main__":
    write(Path(sys.argv[1]))
