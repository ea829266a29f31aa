"""Replays occlusion culling and judges it against ray-traced truth.

>>> import cullcheck
>>> result = cullcheck.run("city", recipes=["two-phase", "tight"], size=(640, 360), frames=8)
>>> result.passed
True
"""

from . import golden
from ._audit import AuditResult, BoundExplanation, audit, explain_capture
from ._bake import bake
from ._camera import Camera, CameraPath
from ._core import BackendError, InputError
from ._core import version as __version__
from ._culler import Culler, Frame
from ._explain import Explanation, explain
from ._job import Options
from ._prove import Proof, prove
from ._recipe import Recipe, recipes, settings_reference
from ._report import Picture, Report
from ._result import Result, load_result
from ._run import cameras, run
from ._scene import Mesh, Scene, export, info, load
from ._shaders import Records, ShaderCall
from ._stages import (
    NO_OBJECT,
    Bounds,
    Pyramid,
    Raster,
    Truth,
    Verdict,
    bounds,
    build_pyramid,
    rasterize,
    test_boxes,
    trace,
)
from ._sweep import SweepResult, sweep

__all__ = [
    "NO_OBJECT",
    "AuditResult",
    "BackendError",
    "BoundExplanation",
    "Bounds",
    "Camera",
    "CameraPath",
    "Culler",
    "Explanation",
    "Frame",
    "InputError",
    "Mesh",
    "Options",
    "Picture",
    "Proof",
    "Pyramid",
    "Raster",
    "Recipe",
    "Records",
    "Report",
    "Result",
    "Scene",
    "ShaderCall",
    "SweepResult",
    "Truth",
    "Verdict",
    "__version__",
    "audit",
    "bake",
    "bounds",
    "build_pyramid",
    "cameras",
    "explain",
    "explain_capture",
    "export",
    "golden",
    "info",
    "load",
    "load_result",
    "prove",
    "rasterize",
    "recipes",
    "run",
    "settings_reference",
    "sweep",
    "test_boxes",
    "trace",
]
