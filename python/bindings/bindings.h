// The module `cullcheck._core`: handles and functions for the typed package in ../cullcheck.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <string_view>

namespace py = pybind11;

namespace cull::python {

void bind_scene(py::module_& module);
void bind_camera(py::module_& module);
void bind_recipe(py::module_& module);
void bind_stages(py::module_& module);
void bind_culler(py::module_& module);
void bind_shaders(py::module_& module);
void bind_job(py::module_& module);
void bind_prove(py::module_& module);
void bind_audit(py::module_& module);
void bind_tasks(py::module_& module);
void bind_sweep(py::module_& module);
void bind_bake(py::module_& module);
void bind_golden(py::module_& module);

/// A scene's names need not be valid UTF-8.
inline py::str text(std::string_view bytes) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

/// For a Python object that C++ keeps, and may drop without holding the GIL.
inline std::shared_ptr<py::object> keep(py::object object) {
  return {new py::object(std::move(object)), [](const py::object* kept) {
            const py::gil_scoped_acquire gil;
            delete kept;
          }};
}

}  // namespace cull::python
