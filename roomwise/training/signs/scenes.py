"""Puts signs into pictures as a camera would see them, and keeps their boxes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from roomwise.models.vision.signs.boxes import Box, Floats, bounds, covered
from roomwise.training.signs import distractors
from roomwise.training.signs import graphics as g
from roomwise.training.signs.graphics import Pixels, between, pick

OTHER = ""  # the label of a sign with none of the meanings
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)  # clockwise from the top left


@dataclass
class Scene:
    """RGB pixels, and the box and label of each sign in them."""

    pixels: Pixels
    boxes: list[Box] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Sign:
    face: Pixels
    label: str
    tilt: float = 20  # the most that it is seen turned, in degrees
    glow: float = 0
    part: Box = (0, 0, 1, 1)  # what its box holds, in shares of the face


def compose(
    rng: Generator, background: Scene, signs: Sequence[Sign], side: int, sizes: tuple[float, float] = (14, 220)
) -> Scene:
    """A square piece of the background, with clutter and those of the signs that fit, their lengths within `sizes`."""
    scene = _piece(rng, background, side)
    for _ in range(rng.integers(4)):
        thing = Sign(distractors.clutter(rng, None if background.boxes else background.pixels), "")
        corners = _placed(rng, thing, between(rng, 10, side / 2), side)
        if not covered(scene.boxes, bounds(corners)).any():
            paste(scene.pixels, thing.face, corners, rng.uniform(0.5, 1.1), rng.random() * (rng.random() < 0.2))
    lengths = sorted((between(rng, *sizes) for _ in signs), reverse=True)
    for sign, length in zip(signs, lengths, strict=True):
        for _ in range(6):
            corners = _placed(rng, sign, length, side)
            if not covered(scene.boxes, bounds(corners)).any():
                _hang(rng, scene, sign, corners)
                break
    scene.pixels = photographed(rng, scene.pixels)
    return scene


def paste(pixels: Pixels, face: Pixels, corners: Floats, light: float | Floats = 1, glow: float = 0) -> None:
    """Draws a face between four corners. Light multiplies its colours, so their contrast stays as designed."""
    width, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
    halo = 2 + min(width, height, 60) * 0.6 * bool(glow)
    x0, y0 = np.maximum(corners.min(0) - halo, 0).astype(int)
    x1, y1 = np.minimum(corners.max(0) + halo, pixels.shape[1::-1]).astype(int)
    if x1 <= x0 or y1 <= y0:
        return
    face = cv2.cvtColor(face, cv2.COLOR_RGBA2mRGBA)
    face = g.resized(face, min(width * 1.3, face.shape[1]), min(height * 1.3, face.shape[0]))
    source = (CORNERS * face.shape[1::-1] - 0.5).astype(np.float32)
    warp = cv2.getPerspectiveTransform(source, (corners - (x0, y0) - 0.5).astype(np.float32))
    seen = cv2.warpPerspective(face, warp, (int(x1 - x0), int(y1 - y0)))
    colours = cv2.multiply(cv2.cvtColor(seen, cv2.COLOR_RGBA2RGB), np.append(np.broadcast_to(light, 3), 0.0))
    behind = cv2.multiply(pixels[y0:y1, x0:x1], cv2.cvtColor(255 - seen[..., 3], cv2.COLOR_GRAY2RGB), scale=1 / 255)
    shown = cv2.add(behind, colours)
    if glow:
        spread = (int(halo) | 1,) * 2
        shown = cv2.addWeighted(shown, 1, cv2.blur(cv2.blur(colours, spread), spread), glow, 0)
    pixels[y0:y1, x0:x1] = shown


def photographed(rng: Generator, pixels: Pixels) -> Pixels:
    """With a hand-held camera's faults: uneven light, a colour cast, blur, noise and JPEG blocks."""
    height, width = pixels.shape[:2]
    light = rng.uniform(0.65, 1.2) * (1 + rng.normal(0, 0.05, 3)) * (1 + rng.normal(0, 0.1, (3, 3, 1)))
    gains = cv2.resize((light * 128).clip(0, 255).astype(np.uint8), (width, height))
    pixels = cv2.multiply(pixels, gains, scale=1 / 128)
    if (fault := rng.random()) < 0.25:
        streak, (x, y) = np.zeros((9, 9), np.float32), rng.normal(0, 1.7, 2).clip(-4, 4).round().astype(int).tolist()
        cv2.line(streak, (4 - x, 4 - y), (4 + x, 4 + y), 1)
        pixels = cv2.filter2D(pixels, -1, streak / streak.sum())
    elif fault < 0.6:
        pixels = cv2.GaussianBlur(pixels, (5, 5), rng.uniform(0.4, 1.3))
    grain = between(rng, 0.005, 0.1)
    pixels = cv2.addWeighted(pixels, 1, rng.integers(0, 256, pixels.shape, np.uint8), grain, -127.5 * grain)
    if rng.random() < 0.7:
        _, jpeg = cv2.imencode(".jpg", pixels[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))))
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
    return pixels


def _piece(rng: Generator, scene: Scene, side: int) -> Scene:
    """A labelled picture is cut round one of its signs, and stays upright; any other is also turned and mirrored."""
    size = np.array(scene.pixels.shape[1::-1])
    zoom, centre = between(rng, 0.9, 2.2) * side / size.min(), size * rng.uniform(0.3, 0.7, 2)
    turn, border = rng.normal(0, pick(rng, (3, 3, 50))), cv2.BORDER_REFLECT
    if scene.boxes:
        box = np.reshape(pick(rng, scene.boxes), (2, 2))
        zoom = min(between(rng, 0.5, 1.5), 0.7 * side / np.ptp(box, axis=0).max())
        centre, turn, border = box.mean(0) + rng.uniform(-0.15, 0.15, 2) * side / zoom, 0, cv2.BORDER_CONSTANT
    warp = cv2.getRotationMatrix2D(centre.tolist(), turn, zoom)
    warp[:, 2] += side / 2 - centre
    piece = Scene(cv2.warpAffine(scene.pixels, warp, (side, side), borderMode=border))
    for whole, label in zip(scene.boxes, scene.labels, strict=True):
        moved = np.reshape(whole, (2, 2)) * zoom + warp[:, 2]
        if covered(moved, (0, 0, side, side)) > 0.4:
            piece.boxes.append(bounds(moved.clip(0, side)))
            piece.labels.append(label)
    if not scene.boxes and rng.random() < 0.5:
        piece.pixels = cv2.flip(piece.pixels, 1)
    if not scene.boxes and rng.random() < 0.15:
        piece.pixels = np.ascontiguousarray(piece.pixels[..., rng.permutation(3)])
    return piece


def _placed(rng: Generator, sign: Sign, length: float, side: int) -> Floats:
    """The corners of a face seen from some angle, so that its boxed part is `length` long and mostly in view."""
    yaw, pitch = rng.normal(0, (0.45, 0.25)).clip(-1.1, 1.1)
    roll = np.radians(sign.tilt * rng.uniform(-1, 1) * pick(rng, (0.15, 1)))
    flat = (CORNERS - 0.5) * sign.face.shape[1::-1] / max(sign.face.shape)
    depth = 1 + flat @ np.sin((yaw, pitch)) * rng.uniform(0.05, 0.5)
    slanted = flat @ np.array([(np.cos(yaw), np.sin(yaw) * np.sin(pitch)), (0, np.cos(pitch))]) / depth[:, None]
    corners = slanted @ np.array([(np.cos(roll), np.sin(roll)), (-np.sin(roll), np.cos(roll))])
    part = _part(sign, corners)
    zoom = length / np.ptp(part, axis=0).max()
    margin = np.minimum(np.ptp(part, axis=0) * zoom * 0.4, side / 2)
    placed: Floats = (corners - part.mean(0)) * zoom + rng.uniform(margin, side - margin)
    return placed


def _part(sign: Sign, corners: Floats) -> Floats:
    x0, y0, x1, y1 = sign.part
    warp = cv2.getPerspectiveTransform(CORNERS, corners.astype(np.float32))
    return np.asarray(cv2.perspectiveTransform(np.array([[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]], float), warp)[0])


def _hang(rng: Generator, scene: Scene, sign: Sign, corners: Floats) -> None:
    part = _part(sign, corners)
    size = np.ptp(part, axis=0)
    paste(scene.pixels, sign.face, corners, rng.uniform(0.6, 1.1) + sign.glow * 0.6, sign.glow)
    if rng.random() < 0.12:  # something in front of a corner
        paste(
            scene.pixels,
            distractors.blank(rng),
            pick(rng, list(part)) + (CORNERS - 0.5) * size * rng.uniform(0.3, 0.8, 2),
        )
    if rng.random() < 0.12:  # a lamp's reflection
        spot = rng.dirichlet(np.ones(4)) @ part + (CORNERS - 0.5) * size * rng.uniform(0.15, 0.6, 2)
        paste(scene.pixels, _GLARE, spot)
    scene.boxes.append(bounds(part.clip(0, len(scene.pixels))))
    scene.labels.append(sign.label)


_GLARE = g.painted((np.outer(np.hanning(24), np.hanning(24)) * 255).astype(np.uint8), (255, 255, 255))
