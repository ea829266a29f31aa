#include <fmt/format.h>

#include <filesystem>

#include "datasets/generators/city.h"
#include "libcull/io/scene_export.h"
#include "libcull/report/text.h"
#include "libcull/scene/error.h"
#include "tools/bench/child_process.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/large_scenes.h"
#include "tools/bench/temp_folder.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

double seconds_to_validate(Scene scene, const TimelineOptions& timeline) {
  return seconds_of([&] {
    static_cast<void>(Job({.scene = "city", .timeline = timeline}, std::move(scene), {}).run());
  });
}

void add_tenfold_rows(const TimelineOptions& timeline, int rounds, Table& table) {
  TimelineOptions longer = timeline;
  longer.frames = 10 * *timeline.frames;
  const CityOptions wider{.objects = 10 * CityOptions().objects};
  const std::vector<Cost> costs = race_in_children(
      {[&] { return seconds_to_validate(generate_city(), timeline); },
       [&] { return seconds_to_validate(generate_city(wider), timeline); },
       [&] { return seconds_to_validate(with_tenfold_triangles(generate_city()), timeline); },
       [&] { return seconds_to_validate(generate_city(), longer); }},
      rounds);
  const Cost& city = costs[0];
  table.add({.name = "memory", .scale = kMegabytes, .ours = city.peak_bytes, .target = 600});
  const auto add_pair = [&](std::string_view what, const Cost& cost, std::optional<double> memory) {
    table.add({fmt::format("10x the {}, time", what), kSeconds, cost.seconds, city.seconds,
               "the city", 10});
    table.add({fmt::format("10x the {}, memory", what), kMegabytes, cost.peak_bytes,
               city.peak_bytes, "the city", memory});
  };
  add_pair("objects", costs[1], std::nullopt);
  add_pair("triangles", costs[2], std::nullopt);
  add_pair("frames", costs[3], 1.05);
  table.explain("memory", "The greatest resident size of a process that does nothing else.");
  table.explain("10x",
                "A whole two-phase run, with its set-up but not the generating of the scene. More "
                "objects make a wider city, and more triangles split each one in ten. Memory "
                "should not grow with frames; the 5% is for views that the shorter run skips.");
}

void add_million_rows(const TimelineOptions& timeline, int /*rounds*/, Table& table) {
  TimelineOptions both_ends = timeline;
  both_ends.frames = 2;
  const Cost cost = cost_in_child(
      [&] { return seconds_to_validate(generate_city({.objects = 1'000'000}), both_ends); });
  table.add({.name = "a million instances, time", .scale = kSeconds, .ours = cost.seconds});
  table.add({.name = "a million instances, memory",
             .scale = kMegabytes,
             .ours = cost.peak_bytes,
             .target = 2000});
  table.explain("a million instances",
                "One run of two frames in a city of that many objects, each with its own node.");
}

void add_large_file_row(const TimelineOptions& timeline, int rounds, Table& table) {
  const TempFolder folder;
  const std::filesystem::path file = folder.path() / "large.glb";
  cost_in_child(
      [&] { return seconds_of([&] { export_scene(city_of_bytes(100'000'000), file); }); });
  const JobOptions options{.scene = file,
                           .path = folder.path() / "large.path.csv",
                           .timeline = timeline,
                           .range = FrameRange{0, 0}};
  const ChildWork first_frame = [&] {
    return seconds_of([&] { static_cast<void>(Job(options).run()); });
  };
  table.add({.name = "first verdict of a large GLB",
             .scale = kSeconds,
             .ours = race_in_children({first_frame}, rounds).front().seconds,
             .target = 5});
  table.explain("first verdict",
                fmt::format("From opening a {} MB GLB, just written and so in the page cache, to "
                            "its first frame judged. It is a city that shares few meshes.",
                            std::filesystem::file_size(file) / 1'000'000));
}

}  // namespace

Table measure_scaling(const TimelineOptions& timeline, int rounds) {
  Table table(fmt::format("The generated city as it grows, from {} and {}",
                          counted(CityOptions().objects, "object"),
                          counted(*timeline.frames, "frame")));
  for (const auto& [name, add_rows] : {std::pair{"ten times the work", &add_tenfold_rows},
                                       std::pair{"a million instances", &add_million_rows},
                                       std::pair{"a large GLB", &add_large_file_row}}) {
    fmt::print(stderr, "timing {}\n", name);
    try {
      add_rows(timeline, rounds, table);
    } catch (const SystemError& error) {
      table.explain(name, fmt::format("Not measured: {}.", error.what()));
    }
  }
  return table;
}

}  // namespace cull::bench
