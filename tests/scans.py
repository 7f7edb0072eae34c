"""Made-up scans: points on the faces of a room and of the boxes in it."""

from itertools import pairwise

import numpy as np
import shapely

OBLONG = [(0, 0), (4.5, 0), (4.5, 3.5), (0, 3.5)]
ELL = [(0, 0), (5, 0), (5, 2.2), (3.2, 2.2), (3.2, 4), (0, 4)]
SLANTED = [(0, 0), (5, 0), (4, 3.2), (2.5, 4), (0, 3.5)]

# Each is boxes, from one corner to the other.
BED = [((0, 0.8, 0), (2, 2.4, 0.5)), ((0, 0.8, 0.5), (0.1, 2.4, 1.0))]
WARDROBE = [((2.2, 0, 0), (3.4, 0.6, 2))]
FURNITURE = [*BED, *WARDROBE]


def face(corner, one, other, random, density):
    count = int(np.linalg.norm(np.cross(one, other)) * density)
    return corner + random.random((count, 2)) @ np.array([one, other], float)


def solid(low, high, random, density):
    """Its top and sides."""
    (x, y, z), low = np.diag(np.subtract(high, low)), np.array(low, float)
    faces = [(low + z, x, y), (low, x, z), (low + y, x, z), (low, y, z), (low + x, y, z)]
    return np.vstack([face(*one, random, density) for one in faces])


def room(outline=OBLONG, boxes=FURNITURE, height=2.6, ceiling=True, noise=0.004, density=700):
    random, floor = np.random.default_rng(0), shapely.Polygon(outline)
    x, y = np.max(outline, axis=0)
    level = face(np.zeros(3), (x, 0, 0), (0, y, 0), random, density)
    level = level[shapely.contains_xy(floor, level[:, :2])]
    corners = [np.array([*corner, 0.0]) for corner in floor.exterior.coords]
    walls = [face(a, b - a, (0, 0, height), random, density) for a, b in pairwise(corners)]
    points = np.vstack([level, *walls, *([np.add(level, (0, 0, height))] if ceiling else [])])
    for low, high in boxes:  # a scanner doesn't see what furniture hides
        points = np.vstack([without(points, low, high), solid(low, high, random, density)])
    return points + random.normal(0, noise, points.shape)


def without(points, low, high):
    return points[~((points > np.subtract(low, 0.03)) & (points < np.add(high, 0.03))).all(axis=1)]


def ply(points):
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {len(points)}\n"
    header += "".join(f"property float {axis}\n" for axis in "xyz") + "end_header\n"
    return header.encode() + points.astype("<f4").tobytes()
