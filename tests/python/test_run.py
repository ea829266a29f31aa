import json
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas
import pytest
from small_scenes import CAMERA, SEEN, SIZE, STILL, WALL, wall_scene, without_timing

import cullcheck
from cullcheck import InputError, Verdict

SMALL = {"size": (160, 90), "frames": 6}
SMALL_OPTIONS = ("--size", "160x90", "--frames", 6)
UNSAFE = {"mip.offset": -1}


def only_the_wall(frame):
    return [WALL]


def test_a_run_is_the_commands(command):
    result = cullcheck.run("city", recipes=["two-phase", "mobile"], settings=UNSAFE, **SMALL)
    recipes = ("--recipe", "two-phase", "--recipe", "mobile", "--set", "mip.offset=-1")
    expected = command("run", "city", *SMALL_OPTIONS, *recipes)
    assert without_timing(result.to_dict()) == without_timing(expected)
    assert not result
    assert result["two-phase"]["false_culls"] > 0
    assert "two-phase" in result
    assert "absent" not in result
    assert result.to_pandas().loc["mobile", "drawn"] == expected["recipes"][1]["drawn"]


def test_every_option_reaches_the_library(walls, command, tmp_path):
    (file,) = cullcheck.export(walls, tmp_path / "walls.glb")
    STILL.save(path := tmp_path / "still.csv")
    options = {"msaa": 2, "jitter": True, "render_scale": 0.5, "unit": "cluster", "range": (1, 3)}
    options |= {"roles": {"never-cull": "hid*"}, "backend": "vulkan", "truth": "fast", "fps": 2}
    result = cullcheck.run(file, path, size=SIZE, min_efficiency=0.5, threads=1, **options)
    flags = "--msaa 2 --jitter --render-scale 0.5 --unit cluster --range 1..3 --backend vulkan"
    flags += " --truth fast --role never-cull=hid* --fps 2 --min-efficiency 0.5 --size 64x64"
    expected = command("run", file, "--path", path, *flags.split())
    assert without_timing(result.to_dict()) == without_timing(expected)
    assert (result.passed, result[0]["missed_culls"]) == (False, 3)


def test_explain_prove_and_info_are_the_commands(city, command):
    result = cullcheck.run(city, settings=UNSAFE, **SMALL)
    pop = result.pops[0]
    question = ("--frame", pop["frame"], "--object", pop["object"], "--set", "mip.offset=-1")
    explanation = result.explain()
    assert explanation.to_dict() == command("explain", "city", *SMALL_OPTIONS, *question)
    assert not explanation.passed
    assert [picture.png[:4] for picture in explanation.pictures.values()] == [b"\x89PNG"]
    proof = cullcheck.prove(size=(32, 32), settings=UNSAFE)
    assert proof.to_dict() == command("prove", "--size", "32x32", "--set", "mip.offset=-1")
    assert [finding["cause"] for finding in proof.findings] == ["footprint"]
    assert cullcheck.info(city, 2) == command("info", "city", "--time", 2)


def test_an_exported_capture_audits_as_the_command_does(walls, tmp_path, command):
    cullcheck.run(
        walls, STILL, only_the_wall, SIZE, range=(0, 0), capture=tmp_path, capture_as="dds"
    )
    (capture,) = tmp_path.rglob("capture.toml")
    found = cullcheck.audit(capture, pictures=True)
    assert (found.passed, found.unjustified, found.missed) == (False, ["seen"], [])
    assert found.to_dict() == command("audit", capture)
    assert found.pictures
    assert not cullcheck.explain_capture(capture, "seen")
    assert cullcheck.explain_capture(capture, "hidden")


def test_arrays_exported_run_as_they_did(walls, tmp_path):
    (file,) = cullcheck.export(walls, tmp_path / "walls.glb")
    STILL.save(tmp_path / "still.csv")
    from_files = cullcheck.run(file, tmp_path / "still.csv", size=SIZE)
    from_arrays = cullcheck.run(walls, STILL, size=SIZE)
    assert without_timing(from_files.recipes) == without_timing(from_arrays.recipes)
    assert (from_arrays[0]["occluded"], from_arrays[0]["drawn"]) == (3, 6)
    with pytest.raises(InputError, match="its own source"):
        cullcheck.export(file, file)


def test_a_path_can_be_an_array_of_rows(walls):
    rows = np.array([[0, 0, 0, 0, 0, 0, -1], [1, 2, 0, 0, 2, 0, -1]])
    assert [camera.eye[0] for camera in cullcheck.cameras(walls, rows, frames=3)] == [0, 1, 2]


def test_the_rows_are_the_table(walls, tmp_path):
    file = tmp_path / "table.csv"
    result = cullcheck.run(walls, STILL, ["frustum", only_the_wall], SIZE, rows=True, table=file)
    rows = result.to_pandas("rows")
    assert rows.astype(str).equals(pandas.read_csv(file, dtype=str, keep_default_na=False))
    assert set(rows["cause"]) > {"", "unjustified"}


def test_a_function_can_be_the_culler(walls):
    def prepass(frame):
        pyramid = cullcheck.build_pyramid(frame.rasterize().depth, frame.camera)
        boxes, transforms, _ = frame.bounds
        return cullcheck.test_boxes(pyramid, boxes, transforms) == Verdict.DRAWN

    result = cullcheck.run(walls, STILL, [prepass, only_the_wall], SIZE)
    assert (result["prepass"]["passed"], result["prepass"]["efficiency"]) == (True, 1)
    (pop,) = result.pops
    assert (pop["object"], pop["pixels"], pop["frames"]) == (SEEN, 32, 3)
    assert eval(pop["explain"]).decisions[0]["cause"] == "unjustified"


def test_a_cullers_mistakes_are_ordinary_exceptions(walls):
    kept = []
    with pytest.raises(TypeError, match=r"what a culler returns must hold .* not None"):
        cullcheck.run(walls, STILL, kept.append, SIZE)
    with pytest.raises(InputError, match="only while its culler is called"):
        kept[0].rasterize()
    with pytest.raises(ZeroDivisionError):
        cullcheck.run(walls, STILL, lambda frame: 1 / 0, SIZE)
    with pytest.raises(InputError, match="dtype bool"):
        cullcheck.run(walls, STILL, lambda frame: np.ones(len(frame), int), SIZE)


@pytest.mark.parametrize("name", ["</script><b>", "=1+1", 'a,"b"'])
def test_names_stay_text(name):
    scene = wall_scene(["wall", "hidden", name, "behind"])
    result = cullcheck.run(scene, STILL, only_the_wall, SIZE, rows=True, pictures=True)
    assert result.to_pandas("pops")["name"].tolist() == [name]
    assert result.to_pandas("rows")["name"][SEEN] == name
    for page in (result._repr_html_(), result.explain()._repr_html_()):
        assert "data:image/png" in page
        assert "</script>" not in page


def test_a_recipe_survives_a_file_and_a_pickle(tmp_path):
    recipe = cullcheck.Recipe("mobile", {"mip.fit": np.int64(4), "rect.square": True}, name="mine")
    assert recipe.settings["rect.square"] == "true"
    recipe.save(tmp_path / "mine.toml")
    assert cullcheck.Recipe(tmp_path / "mine.toml") == pickle.loads(pickle.dumps(recipe)) == recipe
    assert recipe != cullcheck.recipes()["mobile"]


def test_a_stored_result_opens_unless_it_is_newer(walls, tmp_path):
    result = cullcheck.run(walls, STILL, size=SIZE, out=tmp_path)
    assert cullcheck.load_result(tmp_path).to_dict() == result.to_dict()
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
    (tmp_path / "result.json").write_text(json.dumps(result.to_dict() | {"format": 2}))
    with pytest.raises(InputError, match="format 2"):
        cullcheck.load_result(tmp_path)


def test_a_baseline_accepts_known_false_culls(walls, tmp_path):
    file = tmp_path / "baseline.json"
    cullcheck.run(walls, STILL, lambda frame: [WALL], SIZE, write_baseline=file)
    assert cullcheck.run(walls, STILL, lambda frame: [WALL], SIZE, baseline=file)
    assert not cullcheck.run(walls, STILL, lambda frame: [], SIZE, baseline=file)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"recipes": "two-fase"}, InputError, "did you mean 'two-phase'"),
        ({"recipes": []}, InputError, "empty"),
        ({"settings": {"mip.ofset": 1}}, InputError, "did you mean 'mip.offset'"),
        ({"size": "64x64"}, TypeError, "width, height"),
        ({"size": (0, 5)}, InputError, "no pixels"),
        ({"frames": 0}, InputError, "frame"),
        ({"frames": 2, "fps": 3}, InputError, "not both"),
        ({"path": "absent.csv"}, InputError, "absent.csv"),
        ({"path": np.zeros((2, 6))}, InputError, r"\(N, 7\)"),
        ({"backend": "metal"}, InputError, "'cpu' or 'vulkan'"),
        ({"threads": 0}, InputError, "threads"),
        ({"mssa": 4}, TypeError, "no option 'mssa'"),
    ],
)
def test_wrong_options_raise(walls, arguments, error, words):
    with pytest.raises(error, match=words):
        cullcheck.run(walls, **({"path": STILL, "size": SIZE} | arguments))


def test_progress_is_told_and_can_end_the_run(walls, tmp_path):
    told = []
    cullcheck.run(walls, STILL, size=SIZE, progress=lambda *counts: told.append(counts))
    assert (told[0], told[-1]) == ((1, 3), (3, 3))
    with pytest.raises(ZeroDivisionError):
        cullcheck.run(walls, STILL, size=SIZE, out=tmp_path, progress=lambda done, total: 1 / 0)
    assert list(tmp_path.iterdir()) == []


def test_the_gil_is_released(walls):
    # With this interval, the other thread runs only if the call gives the GIL up by itself.
    interval = sys.getswitchinterval()
    camera = cullcheck.Camera([0, 0, 0], [0, 0, -1])
    start, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: start.wait() and ran.append(True))
    thread.start()
    sys.setswitchinterval(1000)
    try:
        start.set()
        seen = []
        cullcheck.run(walls, STILL, size=camera.size, progress=lambda *_: seen.append(bool(ran)))
    finally:
        sys.setswitchinterval(interval)
        thread.join()
    assert seen[-1]


def test_threads_can_share_a_scene(walls):
    def work(_):
        cullcheck.bounds(walls, CAMERA)
        return cullcheck.run(walls, STILL, size=SIZE)[0]["drawn"], cullcheck.trace(walls, CAMERA)

    with ThreadPoolExecutor(4) as pool:
        assert {(drawn, truth.pixels[SEEN]) for drawn, truth in pool.map(work, range(16))} == {
            (6, 32)
        }


def test_ctrl_c_ends_a_long_run():
    script = "import cullcheck; cullcheck.run('city', size=(64, 36), frames=10**6)"
    with subprocess.Popen(
        [sys.executable, "-c", script], stderr=subprocess.PIPE, text=True
    ) as child:
        try:
            assert "of 1000000" in child.stderr.readline()
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


def test_the_package_holds_the_command():
    def exit_code(*words):
        return subprocess.run([sys.executable, "-m", "cullcheck", *words], check=False).returncode

    assert exit_code("prove", "--size", "16x16", "--set", "mip.offset=-1") == 1
    assert exit_code("run", "absent.glb") == 2
