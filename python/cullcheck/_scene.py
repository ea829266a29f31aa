"""Scenes, from files or arrays."""

import json
import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._calls import StrPath, encoded


@dataclass(frozen=True)
class Mesh:
    """Triangles with one material, for `Scene.from_arrays`.

    Attributes:
        vertices: Positions, (V, 3).
        triangles: Vertex indices, (T, 3), counter-clockwise seen from the front.
        double_sided: Whether back faces are drawn, and so hide things.
        blended: Whether it is like glass: it can be seen, and hides nothing.
    """

    vertices: ArrayLike
    triangles: ArrayLike
    double_sided: bool = False
    blended: bool = False


class Scene:
    """Objects to cull, made by `load` or `Scene.from_arrays`. `len` counts them.

    A scene never changes, so any number of runs and threads can share it.
    """

    def __init__(self, handle: _core.Scene, source: str | None) -> None:
        self._handle = handle
        self.source = source
        """The file or generated scene that it was loaded from; None if made from arrays."""

    @classmethod
    def from_arrays(
        cls,
        meshes: Mesh | Sequence[Mesh],
        transforms: ArrayLike | None = None,
        mesh_indices: ArrayLike | None = None,
        names: Sequence[str] | None = None,
    ) -> "Scene":
        """Make a scene of N objects, each a mesh placed by a transform.

        Args:
            meshes: One mesh or several.
            transforms: (N, 4, 4) or (N, 3, 4), for `world = matrix @ point`. Default: identity.
            mesh_indices: (N,), the mesh of each object. By default each mesh is drawn once, or a
                single mesh once for each transform.
            names: N names, for reports and roles. Default: `object_0`, `object_1`...
        """
        listed = [meshes] if isinstance(meshes, Mesh) else list(meshes)
        if not all(isinstance(mesh, Mesh) for mesh in listed):
            raise TypeError("meshes must be cullcheck.Mesh objects")
        if isinstance(names, str):
            raise TypeError("names must be a sequence of strings, one for each object")
        if mesh_indices is None:
            if len(listed) == 1 and transforms is not None and np.ndim(transforms) == 3:
                mesh_indices = np.zeros(np.shape(transforms)[0], int)
            else:
                mesh_indices = np.arange(len(listed))
        texts = None if names is None else [str(name) for name in names]
        return cls(_core.scene_from_arrays(listed, mesh_indices, transforms, texts), None)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each object, by id."""
        return tuple(self._handle.names())

    def __len__(self) -> int:
        return self._handle.object_count()

    def __repr__(self) -> str:
        return f"<cullcheck.Scene {self.source or 'from arrays'}: {len(self):,} objects>"


SceneLike = Scene | StrPath


def load(scene: StrPath) -> Scene:
    """Read a glTF, GLB, OBJ, FBX, PLY or STL file, or generate `city`, `rooms` or `valley`.

    What had to be left out is reported through `warnings`.
    """
    name = os.fspath(scene)
    if not isinstance(scene, str) and not os.path.dirname(name) and "." not in name:
        name = os.path.join(".", name)  # Path("city") means the file, and has lost its "./".
    handle = _core.open_scene(encoded(name))
    for warning in handle.warnings():
        warnings.warn(warning, stacklevel=2)
    return Scene(handle, name)


def as_scene(scene: SceneLike) -> Scene:
    return scene if isinstance(scene, Scene) else load(scene)


def info(scene: SceneLike, time: float = 0) -> dict[str, Any]:
    """Count `objects` and `triangles` and give the `bounds` at a time, as `info --json` does."""
    summary: dict[str, Any] = json.loads(as_scene(scene)._handle.info(time))
    return summary


def export(scene: SceneLike, file: StrPath) -> list[Path]:
    """Write `NAME.glb` or `NAME.gltf`, and a generated scene's walk as `NAME.path.csv`.

    Returns:
        The files written.
    """
    loaded = as_scene(scene)
    return loaded._handle.export(Path(file), encoded(loaded.source))
