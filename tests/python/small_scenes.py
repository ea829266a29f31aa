"""Scenes worked out by hand. At 64x64 and 90 degrees, column = 32 + 32 x / d."""

import numpy as np

import cullcheck

SQUARE = cullcheck.Mesh([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], [[0, 1, 2], [0, 2, 3]])
SIZE = (64, 64)
CAMERA = cullcheck.Camera([0, 0, 0], [0, 0, -1], size=SIZE, fov=90)
STILL = cullcheck.CameraPath([0, 0, 0], [0, 0, -1], time=[0, 1, 2], fov=90, near=0.1)
WALL, HIDDEN, SEEN, BEHIND = range(4)


def over_pixels(left, top, right, bottom, distance):
    unit = distance / 32
    matrix = np.diag([(right - left) / 2 * unit, (bottom - top) / 2 * unit, 1, 1])
    matrix[:3, 3] = ((left + right) / 2 - 32) * unit, (32 - (top + bottom) / 2) * unit, -distance
    return matrix


def wall_scene(names=("wall", "hidden", "seen", "behind")):
    """A wall on the left half, a square behind it, one beside it and one behind the camera."""
    transforms = [
        over_pixels(0, 0, 32, 64, 5),
        over_pixels(8, 8, 16, 16, 10),
        over_pixels(40, 8, 48, 12, 10),
        over_pixels(8, 8, 16, 16, -10),
    ]
    return cullcheck.Scene.from_arrays(SQUARE, transforms, names=names)


def without_timing(answer):
    if isinstance(answer, dict):
        return {key: without_timing(value) for key, value in answer.items() if key != "timing"}
    return [without_timing(value) for value in answer] if isinstance(answer, list) else answer
