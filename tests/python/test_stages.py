import gc
import mmap

import numpy as np
import pytest
from small_scenes import CAMERA, HIDDEN, SEEN, SQUARE, WALL, over_pixels

import cullcheck
from cullcheck import InputError, Verdict


def test_the_rasterizer_and_the_rays_see_the_hand_worked_picture(walls):
    expected = np.full((64, 64), cullcheck.NO_OBJECT)
    expected[:, :32] = WALL
    expected[8:12, 40:48] = SEEN
    raster, truth = cullcheck.rasterize(walls, CAMERA), cullcheck.trace(walls, CAMERA)
    assert np.array_equal(raster.ids, expected)
    assert np.array_equal(truth.ids, expected)
    assert truth.pixels.tolist() == [32 * 64, 0, 32, 0]
    assert raster.depth[[0, 9, 63], [0, 41, 63]] == pytest.approx([0.1 / 5, 0.1 / 10, 0])


@pytest.mark.parametrize("chosen", [[HIDDEN], np.arange(4) == HIDDEN])
def test_only_the_chosen_objects_are_drawn(walls, chosen):
    assert (cullcheck.rasterize(walls, CAMERA, chosen).ids == HIDDEN).sum() == 64


def test_the_stages_chain_to_verdicts(walls):
    pyramid = cullcheck.build_pyramid(cullcheck.rasterize(walls, CAMERA).depth, CAMERA)
    bounds = cullcheck.bounds(walls, CAMERA)
    verdicts = cullcheck.test_boxes(pyramid, bounds.boxes, bounds.transforms)
    assert verdicts.tolist() == [Verdict.DRAWN, Verdict.OCCLUDED, Verdict.DRAWN, Verdict.OUTSIDE]


@pytest.mark.parametrize("msaa", [1, 4])
@pytest.mark.parametrize("name", ["full-prepass", "tight", "granite-like", "bevy-like"])
def test_the_stages_decide_as_a_run_does(city, name, msaa):
    same_test = {"occluders.source": "all", "schedule.second_phase": False}
    recipe = cullcheck.Recipe(name, same_test | {"schedule.final_test": False})
    recipe = recipe.replace({"bounds.shape": "oriented-box"})
    job = {"size": (161, 91), "frames": 5, "range": (2, 2), "msaa": msaa}
    rows = cullcheck.run(city, recipes=recipe, rows=True, **job).to_pandas("rows")
    (camera,) = cullcheck.cameras(city, **job)
    pyramid = cullcheck.build_pyramid(cullcheck.rasterize(city, camera).depth, camera, recipe)
    boxes, transforms, rendered = cullcheck.bounds(city, camera)
    verdicts = cullcheck.test_boxes(pyramid, boxes, transforms)[rendered]
    assert Verdict.OCCLUDED in verdicts
    assert [Verdict(code).name.lower() for code in verdicts] == rows["verdict"].tolist()
    assert cullcheck.trace(city, camera).pixels[rendered].tolist() == rows["pixels"].tolist()


@pytest.mark.parametrize("layout", ["plain", "window", "flipped", "transposed"])
def test_a_pyramid_keeps_the_farthest_of_any_array(layout):
    whole = np.random.default_rng(1).random((50, 50), np.float32)
    depth = {
        "plain": whole[:21, :37].copy(),
        "window": whole[3:24, 5:42],
        "flipped": whole[20::-1, :37],
        "transposed": whole.T[:21, :37],
    }[layout]
    pyramid = cullcheck.build_pyramid(depth, cullcheck.Camera([0, 0, 0], [0, 0, -1], size=(37, 21)))
    assert np.shares_memory(pyramid.levels[0], depth) == (layout in ("plain", "window"))
    expected = depth
    for level in pyramid.levels:
        assert np.array_equal(level, expected)
        even = np.pad(expected, [(0, side % 2) for side in expected.shape], "edge")
        expected = even.reshape(len(even) // 2, 2, -1, 2).min(axis=(1, 3))
    assert pyramid.levels[-1].shape == (1, 1)


def test_nothing_is_read_past_the_end_of_the_depth(tmp_path):
    # The second page lies past the end of the file, so touching it ends the process.
    with (tmp_path / "depth").open("w+b") as file:
        file.truncate(2 * mmap.PAGESIZE)
        memory = mmap.mmap(file.fileno(), 0)
        file.truncate(mmap.PAGESIZE)
    depth = np.frombuffer(memory, np.float32, 15, mmap.PAGESIZE - 60).reshape(3, 5)
    depth[:] = 0.05
    camera = cullcheck.Camera([0, 0, 0], [0, 0, -1], size=(5, 3))
    for settings in ({}, {"pyramid.odd_edge": "three-wide"}, {"depth.encoding": "linear"}):
        top = cullcheck.build_pyramid(depth, camera, settings=settings).levels[-1].item()
        assert top == pytest.approx(2 if "depth.encoding" in settings else 0.05)


def test_arrays_outlive_what_made_them(walls):
    level = cullcheck.build_pyramid(cullcheck.rasterize(walls, CAMERA).depth, CAMERA).levels[0]
    gc.collect()
    cullcheck.rasterize(walls, CAMERA, [])
    assert level[0, 0] == pytest.approx(0.02)
    assert not level.flags.owndata


def test_an_engines_matrices_give_the_same_picture(walls):
    opengl = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, -0.2], [0, 0, -1, 0]])
    camera = cullcheck.Camera.from_matrices(np.eye(4), opengl, size=(64, 64), clip_z_min=-1)
    assert camera.view_projection == pytest.approx(CAMERA.view_projection)
    assert np.array_equal(cullcheck.trace(walls, camera).ids, cullcheck.trace(walls, CAMERA).ids)


def test_glass_is_seen_and_hides_nothing():
    glass = cullcheck.Mesh(SQUARE.vertices, SQUARE.triangles, blended=True)
    places = [over_pixels(0, 0, 8, 8, 5), over_pixels(0, 0, 4, 4, 9)]
    scene = cullcheck.Scene.from_arrays([glass, SQUARE], places)
    assert cullcheck.trace(scene, CAMERA).pixels.tolist() == [64, 16]


SKY = np.zeros((64, 64), np.float32)
BOX = np.array([[[0, 0, -9], [1, 1, -8]]], float)


def boxes_tested(*arguments):
    return cullcheck.test_boxes(cullcheck.build_pyramid(SKY, CAMERA), *arguments)


def scene_of(vertices=SQUARE.vertices, triangles=SQUARE.triangles, **more):
    return cullcheck.Scene.from_arrays(cullcheck.Mesh(vertices, triangles), **more)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: cullcheck.build_pyramid(SKY[1:], CAMERA), InputError, r"\(64, 64\), not \(63, 64"),
        (lambda: cullcheck.build_pyramid(SKY.astype(float), CAMERA), TypeError, "not float64"),
        (lambda: cullcheck.build_pyramid(SKY.astype(">f4"), CAMERA), TypeError, "not >f4"),
        (lambda: cullcheck.build_pyramid(None, CAMERA), TypeError, "not None"),
        (lambda: cullcheck.build_pyramid(SKY + np.nan, CAMERA), InputError, "0,0 is nan"),
        (lambda: cullcheck.build_pyramid(SKY + 7, CAMERA), InputError, "reverse depth"),
        (lambda: cullcheck.build_pyramid(SKY, None), TypeError, "Camera"),
        (
            lambda: cullcheck.build_pyramid(SKY, CAMERA, "frustum"),
            InputError,
            "no built-in pyramid",
        ),
        (lambda: boxes_tested(BOX[0]), InputError, r"\(N, 2, 3\), not \(2, 3\)"),
        (lambda: boxes_tested(BOX.astype(complex)), TypeError, "real numbers"),
        (lambda: boxes_tested(BOX[:, ::-1]), InputError, "minimum of box 0"),
        (lambda: boxes_tested(BOX + np.inf), InputError, "box 0"),
        (lambda: boxes_tested(BOX, np.zeros((2, 4, 4))), InputError, r"\(1, 4, 4\)"),
        (lambda: boxes_tested(BOX, [over_pixels(0, 0, 1, 1, 5).T]), InputError, "transposed"),
        (lambda: scene_of(vertices=np.zeros((4, 2))), InputError, "vertices"),
        (lambda: scene_of(vertices=np.full((4, 3), np.nan)), InputError, "vertex 0"),
        (lambda: scene_of(triangles=[[0, 1, 4]]), InputError, "holds 4"),
        (lambda: scene_of(triangles=[[0, 1, -1]]), InputError, "holds -1"),
        (lambda: scene_of(triangles=[[0, 1, 2.5]]), TypeError, "integers"),
        (lambda: scene_of(triangles=np.zeros((0, 3), int)), InputError, "no triangles"),
        (lambda: scene_of(mesh_indices=[1]), InputError, "mesh_indices"),
        (lambda: scene_of(names=["a", "b"]), InputError, "2 names for 1"),
        (lambda: cullcheck.rasterize(scene_of(), CAMERA, [True, False]), InputError, "shape"),
        (lambda: cullcheck.Camera([0, 0], [0, 0, 1]), InputError, "eye"),
        (lambda: cullcheck.Camera([0, 0, 0], [0, 0, 0]), InputError, "looks nowhere"),
        (lambda: cullcheck.Camera([0, 0, 0], [0, 0, 1], size=(9000, 1)), InputError, "8192"),
        (lambda: cullcheck.Camera([0, 0, 0], [0, 0, 1], size=(4.5, 1)), TypeError, "integer"),
        (lambda: cullcheck.Camera([0, 0, 0], [0, 0, 1], msaa=3), InputError, "3"),
        (lambda: cullcheck.CameraPath(np.zeros((3, 3)), np.ones((2, 3))), InputError, "target"),
    ],
)
def test_wrong_arrays_raise(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_no_boxes_give_no_verdicts():
    assert boxes_tested(np.zeros((0, 2, 3))).shape == (0,)
