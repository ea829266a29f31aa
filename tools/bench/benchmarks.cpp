#include "tools/bench/benchmarks.h"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

#include "libcull/report/text.h"
#include "libcull/scene/error.h"
#include "tools/bench/comparisons.h"

namespace cull::bench {
namespace {

struct Comparison {
  std::string_view name;
  void (*add_rows)(const Workload&, Table&);
};

constexpr std::array<Comparison, 7> kComparisons{{{"raster", compare_raster},
                                                  {"pyramid", compare_pyramid},
                                                  {"boxes", compare_boxes},
                                                  {"truth", compare_truth},
                                                  {"tight", compare_tight},
                                                  {"recipes", compare_ten_recipes},
                                                  {"vulkan", compare_backends}}};
constexpr std::string_view kScaling = "scaling";

bool is_named(const Options& options, std::string_view name) {
  return std::ranges::count(options.only, name) > 0;
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(": ") + 2);
  }
  return "Unnamed processor";
}

void print_now(const std::string& text) {
  fmt::print("{}", text);
  std::fflush(stdout);
}

void time_scene(const JobOptions& job, int rounds, std::span<const Comparison> comparisons) {
  const Workload workload(job, rounds);
  Table table(workload.describe());
  for (const Comparison& comparison : comparisons) {
    fmt::print(stderr, "timing {} on {}\n", comparison.name, printable(job.scene));
    try {
      comparison.add_rows(workload, table);
    } catch (const SystemError& error) {
      table.explain(comparison.name, fmt::format("Not measured: {}.", error.what()));
    }
  }
  print_now(table.text());
}

}  // namespace

std::vector<std::string> benchmark_names() {
  std::vector<std::string> names(kComparisons.size());
  std::ranges::transform(kComparisons, names.begin(), &Comparison::name);
  names.emplace_back(kScaling);
  return names;
}

void run_benchmarks(const Options& options) {
  omp_set_num_threads(options.threads);
  setenv("LP_NUM_THREADS", std::to_string(options.threads).c_str(), 1);
  const TimelineOptions timeline{.size = {options.size.first, options.size.second},
                                 .frames = options.frames};
  print_now(
      fmt::format("{} ({}), {} of {}, {}x{}. Contenders take turns; each time is the best of {}.\n",
                  processor_name(), name_of(best_instruction_set()),
                  counted(options.threads, "thread"), omp_get_num_procs(), timeline.size.width,
                  timeline.size.height, counted(options.rounds, "round")));

  // It forks, so it comes before anything here has started a thread or taken memory.
  if (is_named(options, kScaling)) print_now(measure_scaling(timeline, options.rounds).text());

  std::vector<Comparison> chosen;
  std::ranges::copy_if(kComparisons, std::back_inserter(chosen), [&](const Comparison& each) {
    return options.only.empty() || is_named(options, each.name);
  });
  if (chosen.empty()) return;
  // The user's scene goes first, so that a slip in its name shows at once.
  if (!options.scene.empty()) {
    time_scene({.scene = options.scene, .path = options.path, .timeline = timeline}, options.rounds,
               chosen);
  }
  time_scene({.scene = "city", .timeline = timeline}, options.rounds, chosen);
}

}  // namespace cull::bench
