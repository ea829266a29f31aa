#include <mutex>

#include "libcull/methods/function_recipe.h"
#include "python/bindings/arrays.h"
#include "python/bindings/handles.h"

namespace cull::python {
namespace {

/// A frame that Python may keep for longer than it lasts.
class LentFrame {
 public:
  explicit LentFrame(const FrameView& frame) : frame_(&frame) {}

  template <class Use>
  auto with(const Use& use) {
    const std::unique_lock turn = take_turn();
    if (frame_ == nullptr) throw InputError("a Frame can be used only while its culler is called");
    return use(*frame_);
  }

  void expire() {
    const std::unique_lock turn = take_turn();
    frame_ = nullptr;
  }

 private:
  /// The thread whose turn it is may need the GIL to finish.
  std::unique_lock<std::recursive_mutex> take_turn() {
    const py::gil_scoped_release released;
    return std::unique_lock(mutex_);
  }

  std::recursive_mutex mutex_;
  const FrameView* frame_;
};

py::tuple rasterize_frame(LentFrame& self, py::handle items) {
  return image_arrays(self.with([&](const FrameView& frame) {
    std::optional<ItemSet> chosen;
    if (!items.is_none()) chosen = item_set_of(items, "items", frame.items.count());
    const py::gil_scoped_release released;
    thread_local raster::Rasterizer rasterizer;
    return rasterize_items(rasterizer, frame, chosen);
  }));
}

Recipe culler_recipe(const std::string& name, py::object function) {
  return function_recipe(name, [kept = keep(std::move(function))](const FrameView& frame) {
    const py::gil_scoped_acquire gil;
    const auto lent = std::make_shared<LentFrame>(frame);
    const std::unique_ptr<LentFrame, void (*)(LentFrame*)> loan(
        lent.get(), [](LentFrame* ended) { ended->expire(); });
    return Selection{item_set_of((*kept)(lent), "what a culler returns", frame.items.count())};
  });
}

}  // namespace

void bind_culler(py::module_& module) {
  const auto reading = [](auto read) {
    return [read](LentFrame& self) { return self.with(read); };
  };
  py::class_<LentFrame, std::shared_ptr<LentFrame>>(module, "Frame")
      .def("index", reading([](const FrameView& frame) { return frame.frame; }))
      .def("item_count", reading([](const FrameView& frame) { return frame.items.count(); }))
      .def("camera",
           reading([](const FrameView& frame) { return Moment{frame.pose.time(), {frame.view}}; }))
      .def("bounds", reading(bounds_arrays))
      .def("rasterize", rasterize_frame);
  module.def("culler_recipe", culler_recipe);
}

}  // namespace cull::python
