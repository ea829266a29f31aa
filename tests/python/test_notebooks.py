from pathlib import Path

import nbclient
import nbformat
import pytest

NOTEBOOKS = Path(__file__).parents[2] / "python" / "notebooks"


@pytest.mark.parametrize("name", ["first_validation", "why_it_flickers", "tuning_for_a_phone"])
def test_a_notebook_runs_and_shows_a_table_and_a_picture(name, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    pages = "".join(data.get("text/html", "") for data in shown)
    assert "<table" in pages
    assert "data:image/png" in pages
