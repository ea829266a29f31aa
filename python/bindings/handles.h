// What Python holds that is not simply a type of the library.
#pragma once

#include "libcull/analysis/direct/scene_stages.h"
#include "libcull/analysis/explain/question.h"
#include "python/bindings/bindings.h"

namespace cull::python {

/// Never empty. A bare Path would be converted to a list.
struct CameraPath {
  Path tracks;
};

/// From the dictionary that `cullcheck._job` makes.
JobOptions job_options_from(const py::dict& given);
/// Likewise from `cullcheck._explain`.
Question question_from(const py::dict& given);

/// Depth and ids as two arrays that own the target together.
py::tuple image_arrays(raster::Target target);

/// Each item's box in its own space, its transform to the world, and whether it is rendered.
py::tuple bounds_arrays(const FrameView& frame);

}  // namespace cull::python
