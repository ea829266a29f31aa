#include "libcull/analysis/direct/depth_pyramid.h"
#include "libcull/analysis/standing.h"
#include "libcull/scene/rendered.h"
#include "python/bindings/arrays.h"
#include "python/bindings/handles.h"

namespace cull::python {
namespace {

constexpr py::ssize_t kWord = 4;

/// Rows and columns, after samples if there are several.
Dimensions image_shape(int width, int height, int samples) {
  return samples == 1 ? Dimensions{height, width} : Dimensions{samples, height, width};
}

py::tuple rasterize_scene(SceneStages& scene, const Moment& camera, py::handle objects) {
  std::optional<ItemSet> chosen;
  if (!objects.is_none()) chosen = item_set_of(objects, "objects", scene.scene()->objects.size());
  return image_arrays([&] {
    const py::gil_scoped_release released;
    return scene.rasterize(camera, chosen);
  }());
}

py::tuple trace_scene(SceneStages& scene, const Moment& camera) {
  const View& view = camera.views.front();
  py::array_t<uint32_t> nearest(image_shape(view.size.width, view.size.height, view.samples));
  const std::span<uint32_t> samples(nearest.mutable_data(), nearest.size());
  std::vector<uint32_t> pixels = [&] {
    const py::gil_scoped_release released;
    return scene.trace(camera, samples);
  }();
  return py::make_tuple(nearest, to_array(std::move(pixels)));
}

py::object scene_bounds(SceneStages& scene, const Moment& camera) {
  py::object arrays;
  // Waiting for the scene with the GIL would stop the thread that has the scene.
  const py::gil_scoped_release released;
  scene.with_frame(camera, [&](const FrameView& frame) {
    const py::gil_scoped_acquire gil;
    arrays = bounds_arrays(frame);
  });
  return arrays;
}

struct HeldPyramid {
  py::array depth;
  std::optional<DepthPyramid> pyramid;
};

std::unique_ptr<HeldPyramid> build_pyramid(py::handle given, const Moment& camera,
                                           const Recipe& recipe) {
  const View& view = camera.views.front();
  py::array depth = array_of(given, "depth", "f", "float32");
  if (!depth.dtype().equal(py::dtype::of<float>())) {
    throw py::type_error("depth must hold float32, not " + std::string(py::str(depth.dtype())));
  }
  check_shape(depth, "depth, for this camera,",
              {image_shape(view.size.width, view.size.height, view.samples)});
  const int columns = static_cast<int>(depth.ndim()) - 1;
  const auto is_forward = [](py::ssize_t stride) { return stride >= 0 && stride % kWord == 0; };
  if (depth.strides(columns) != kWord ||
      !std::all_of(depth.strides(), depth.strides() + columns, is_forward) ||
      !py::bool_(depth.attr("flags").attr("aligned"))) {
    depth = depth.attr("copy")();
  }
  const BorrowedDepth borrowed{static_cast<const float*>(depth.data()),
                               depth.strides(columns - 1) / kWord,
                               view.samples == 1 ? 0 : depth.strides(0) / kWord};
  auto held = std::make_unique<HeldPyramid>();
  held->depth = depth;
  {
    const py::gil_scoped_release released;
    held->pyramid.emplace(recipe, view, borrowed);
  }
  return held;
}

py::list pyramid_levels(const py::object& self) {
  py::list arrays;
  for (const DepthPyramid::Level& level : self.cast<const HeldPyramid&>().pyramid->levels()) {
    const py::array_t<float> array(Dimensions{level.size.height, level.size.width},
                                   Dimensions{level.stride * kWord, kWord}, level.values, self);
    array.attr("setflags")(false);
    arrays.append(array);
  }
  return arrays;
}

py::array_t<uint8_t> test_boxes(const HeldPyramid& self, py::handle given, py::handle transforms) {
  const Reals boxes(given, "boxes", {{kAnyLength, 2, 3}});
  kItemLimit.check(boxes.length());
  const auto count = static_cast<uint32_t>(boxes.length());
  std::optional<Transforms> placed;
  if (!transforms.is_none()) placed.emplace(transforms, count);
  std::vector<uint8_t> codes(count);
  {
    const py::gil_scoped_release released;
    const Verdicts verdicts = self.pyramid->test(count, [&](uint32_t box) {
      return PlacedBox{{boxes.row(box, 0), boxes.row(box, 1)},
                       placed ? (*placed)[box] : Transform::Identity()};
    });
    for (uint32_t box = 0; box < count; ++box) codes[box] = static_cast<uint8_t>(verdicts[box]);
  }
  return to_array(std::move(codes));
}

}  // namespace

py::tuple image_arrays(raster::Target target) {
  const auto* owned = new raster::Target(std::move(target));
  const py::capsule owner(owned, [](void* kept) { delete static_cast<raster::Target*>(kept); });
  const raster::Viewport& viewport = owned->viewport();
  const Dimensions shape = image_shape(viewport.width, viewport.height, viewport.samples);
  Dimensions strides{owned->stride() * kWord, kWord};
  if (viewport.samples > 1) strides.insert(strides.begin(), owned->plane_size() * kWord);
  return py::make_tuple(py::array_t<float>(shape, strides, owned->depths(), owner),
                        py::array_t<uint32_t>(shape, strides, owned->ids(), owner));
}

py::tuple bounds_arrays(const FrameView& frame) {
  const py::ssize_t count = frame.items.count();
  py::array_t<float> boxes(Dimensions{count, 2, 3});
  py::array_t<double> transforms(Dimensions{count, 3, 4});
  py::array_t<bool> rendered(count);
  for (uint32_t item = 0; item < count; ++item) {
    const uint32_t object = frame.items.object_of(item);
    const Eigen::AlignedBox3f& box =
        frame.pose.shape(object).cluster_bounds[frame.items.cluster_of(item)];
    Eigen::Map<Eigen::Matrix<float, 3, 2>>(boxes.mutable_data(item)) << box.min(), box.max();
    Eigen::Map<Eigen::Matrix<double, 3, 4, Eigen::RowMajor>>(transforms.mutable_data(item)) =
        frame.pose.transform(object).matrix();
    *rendered.mutable_data(item) = is_rendered(frame.pose, object);
  }
  return py::make_tuple(boxes, transforms, rendered);
}

void bind_stages(py::module_& module) {
  static_assert(raster::kNoId == kNoItem);
  module.attr("NO_OBJECT") = kNoItem;
  py::dict verdict_codes;
  for (const Verdict verdict :
       {Verdict::drawn, Verdict::outside, Verdict::occluded, Verdict::dropped}) {
    verdict_codes[text(name_of(verdict))] = static_cast<int>(verdict);
  }
  module.attr("VERDICT_CODES") = verdict_codes;
  module.def("rasterize", rasterize_scene);
  module.def("trace", trace_scene);
  module.def("bounds", scene_bounds);
  py::class_<HeldPyramid>(module, "Pyramid")
      .def(py::init(&build_pyramid))
      .def("levels", pyramid_levels)
      .def("test_boxes", test_boxes);
}

}  // namespace cull::python
