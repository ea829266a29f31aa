import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cullcheck

DEVICE = os.environ.get("CULLCHECK_TEST_GPU", "llvmpipe")

# Each number comes back where NumPy finds it, so a wrong offset or stride changes a sum.
LAYOUT_SHADER = """
#extension GL_EXT_shader_16bit_storage : require
struct Lod { uint16_t count; float error; };
struct Mesh { vec3 center; Lod lods[3]; mat3x2 columns; };
layout(std140, binding = 0) uniform Table { float steps[3]; layout(row_major) mat4 rows; } table;
layout(std430, binding = 1) readonly buffer Meshes { uint first; Mesh meshes[]; };
layout(std430, binding = 2) buffer Sums { vec4 moved; vec2 turned; float sum; int length; };
void main() {
  moved = table.rows * vec4(meshes[first].center, 1);
  turned = meshes[first].columns * vec3(1, 10, 100);
  sum = table.steps[2] + meshes[first].lods[2].error + uint(meshes[first].lods[1].count);
  length = meshes.length();
}
"""

LAYOUT_GLUE = """
import numpy as np

def cull(call):
    table, meshes = call.buffer("table"), call.buffer("Meshes", 5)
    table["steps"] = [1, 2, 3]
    table["rows"] = np.arange(16).reshape(4, 4)
    meshes["first"] = 4
    meshes["center"][4] = [1, 0, 2]
    meshes["columns"][4] = [[1, 2, 3], [4, 5, 6]]
    meshes["lods.error"][4, 2] = 0.5
    meshes["meshes.lods.count"][4, 1] = 40
    call.run()
    sums = call.buffer("Sums")
    raise RuntimeError([sums[name].tolist() for name in sums.keys()])
"""


@pytest.fixture
def examples(tmp_path):
    return shutil.copytree(Path(__file__).parents[2] / "examples/shaders", tmp_path / "shaders")


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def prove(recipe):
    return cullcheck.prove(recipe, (203, 117), static=True, device=DEVICE, progress=False)


def test_two_phases_with_lasting_bits_draw_what_is_visible_and_little_else(examples, city):
    options = {"size": (160, 90), "frames": 4, "backend": "vulkan", "device": DEVICE}
    result = cullcheck.run(city, recipes=[examples / "bits/recipe.toml"], **options)
    counts = result.to_dict()["recipes"][0]
    assert result.passed
    assert counts["occluded"] > counts["hidden"] / 4
    assert sum(counts["missed_cull_causes"].values()) == counts["missed_culls"]


def test_a_fault_shows_as_soon_as_the_shader_is_saved(examples):
    recipe = cullcheck.Recipe(examples / "boxes/recipe.toml")
    assert prove(recipe).passed
    edit(examples / "boxes/boxes.hlsl", "(first >> level) > 1", "(first >> level) > 2")
    assert [finding["cause"] for finding in prove(recipe).findings] == ["footprint"]


def test_records_follow_the_shaders_layout(tmp_path):
    (tmp_path / "layout.comp").write_text(LAYOUT_SHADER)
    (tmp_path / "glue.py").write_text(LAYOUT_GLUE)
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("[shader]\ncallback = 'glue.py:cull'\n[[shader.pass]]\nfile = 'layout.comp'")
    with pytest.raises(cullcheck.InputError) as raised:
        prove(recipe)
    assert str(raised.value).endswith("[[7.0, 23.0, 39.0, 55.0], [321.0, 654.0], 43.5, 5]")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Boxes"', '"Box"', r"glue.py, line 13: .*no buffer 'Box', but \[Boxes, Camera"),
        ('["center"]', '["centre"]', "line 14: no field is called 'centre'; there are data.center"),
        ("= call.count", "= 0.5", "line 12: TypeError: boxCount holds whole numbers"),
        ("    call.run()\n", "", "without calling run"),
        ("    return ", "    _ = ", "must return the items"),
        ("def cull", "def fill", "defines no function 'cull'"),
        ("call.view_projection", "call.view_projection.T", "passes with shader.vectors=row"),
    ],
)
def test_a_slip_in_the_glue_is_bad_input(examples, old, new, message):
    edit(examples / "boxes/glue.py", old, new)
    with pytest.raises(cullcheck.InputError, match=message):
        prove(examples / "boxes/recipe.toml")


def test_the_python_command_sweeps_a_shaders_macros(examples):
    edit(examples / "boxes/boxes.hlsl", "(first >> level) > 1", "(first >> level) > GAP")
    edit(examples / "boxes/recipe.toml", "[shader]", "[shader]\ndefines = 'GAP=1'")
    words = ["sweep", "rooms", "--size=96x54", "--frames=2", "--recipe=boxes/recipe.toml"]
    grid = ["--out=swept", "--grid", "shader.defines=GAP=0,GAP=1,GAP=2"]
    subprocess.run([sys.executable, "-m", "cullcheck", *words, *grid], cwd=examples, check=True)
    assert cullcheck.Recipe(examples / "swept/best.toml").settings["shader.defines"] == "GAP=1"
