#include <fmt/format.h>
#include <omp.h>

#include <cstring>
#include <map>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

void copy_in_parallel(const float* from, std::span<float> to) {
  const size_t parts = omp_get_max_threads();
#pragma omp parallel for schedule(static)
  for (size_t part = 0; part < parts; ++part) {
    const size_t first = to.size() * part / parts;
    const size_t end = to.size() * (part + 1) / parts;
    std::memcpy(to.data() + first, from + first, (end - first) * sizeof(float));
  }
}

void compare_pyramid(const Workload& workload, Table& table) {
  constexpr size_t kRepeats = 200;
  const Workload::Frame& frame = workload.frames().front();
  const raster::Target depth = workload.picture_of(frame);
  const kernels::PyramidParams params = pyramid_params(load_recipe("two-phase"), frame.view);
  CpuPyramid pyramid;
  AlignedVector<float> copy(size_t{1} * depth.viewport().width * depth.viewport().height);
  const std::vector<double> seconds =
      race({[&](size_t /*repeat*/) { pyramid.build(depth, params); },
            [&](size_t /*repeat*/) { copy_in_parallel(depth.depths(), copy); }},
           kRepeats, workload.rounds());
  table.add({"pyramid", kMilliseconds, seconds[0], seconds[1], "copy of the depth", 1});
  table.explain("pyramid",
                "Every level of two-phase's pyramid, against memcpy of the depth split over the "
                "same threads; both repeated on one frame, so with warm caches.");
}

void compare_boxes(const Workload& workload, Table& table) {
  constexpr size_t kRepeats = 10;
  const ThreadCount one_thread(1);
  const Recipe recipe = load_recipe("two-phase");
  const std::vector<InstructionSet> sets = supported_instruction_sets();
  std::vector<double> seconds(sets.size());
  double boxes = 0;
  for (const Workload::Frame& frame : workload.frames()) {
    const raster::Target depth = workload.picture_of(frame);
    CpuPyramid pyramid;
    pyramid.build(depth, pyramid_params(recipe, frame.view));
    const kernels::TestParams params =
        occlusion_params(recipe, frame.view, frame.view, pyramid.params());
    const ItemSet none_exempt(workload.stage().items().count());
    const PackedBounds bounds = pack_listed_bounds(recipe, workload.stage().through(frame.view),
                                                   none_exempt, frame.in_frustum.to_list());
    const ItemSet all = ItemSet::all(bounds.count());

    std::vector<Contender> contenders(sets.size());
    for (size_t i = 0; i < sets.size(); ++i) {
      contenders[i] = [&, set = sets[i]](size_t /*repeat*/) {
        run_test({params, &pyramid, bounds, all, set});
      };
    }
    const std::vector<double> of_frame = race(contenders, kRepeats, workload.rounds());
    for (size_t i = 0; i < sets.size(); ++i) seconds[i] += of_frame[i];
    boxes += bounds.count();
  }
  std::map<InstructionSet, std::optional<double>> targets{{InstructionSet::avx2, 12},
                                                          {InstructionSet::avx512, 8}};
  for (size_t i = 0; i < sets.size(); ++i) {
    table.add({.name = fmt::format("a box, {}", name_of(sets[i])),
               .scale = kNanoseconds,
               .ours = seconds[i] / boxes,
               .target = targets[sets[i]]});
  }
  table.explain("a box",
                "Two-phase's frustum and occlusion test on one thread, with warm caches, of just "
                "the boxes in each frame's frustum against that frame's pyramid.");
}

const Comparison kPyramid{"pyramid", compare_pyramid, Topic::speed_targets};
const Comparison kBoxes{"boxes", compare_boxes, Topic::speed_targets};

}  // namespace
}  // namespace cull::bench
