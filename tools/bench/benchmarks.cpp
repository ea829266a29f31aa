#include "tools/bench/benchmarks.h"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "libcull/report/text.h"
#include "libcull/scene/error.h"
#include "tools/bench/comparisons.h"

namespace cull::bench {
namespace {

std::vector<Comparison>& comparisons() {
  static std::vector<Comparison> all;
  return all;
}

constexpr std::string_view kCommands = "commands";
constexpr std::string_view kScaling = "scaling";

bool is_chosen(const Options& options, std::string_view name) {
  if (!options.only.empty()) return std::ranges::contains(options.only, name);
  // The commands run on generated scenes, whatever scene is given.
  return name != kScaling && (name != kCommands || options.scene.empty());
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

void time_scene(const JobOptions& job, int rounds, std::span<const Comparison> chosen) {
  const Workload workload(job, rounds);
  for (const auto& [topic, title] :
       {std::pair{Topic::speed_targets, "Speed targets"}, std::pair{Topic::features, "Features"}}) {
    Table table(fmt::format("{}: {}", title, workload.describe()));
    for (const Comparison& comparison : chosen) {
      if (comparison.topic != topic) continue;
      fmt::print(stderr, "timing {} on {}\n", comparison.name, printable(job.scene));
      try {
        comparison.add_rows(workload, table);
      } catch (const SystemError& error) {
        table.explain(comparison.name, fmt::format("Not measured: {}.", error.what()));
      }
    }
    if (!table.empty()) print_now(table.text());
  }
}

}  // namespace

Comparison::Comparison(std::string_view name, AddRows add_rows, Topic topic)
    : name(name), add_rows(add_rows), topic(topic) {
  comparisons().insert(std::ranges::upper_bound(comparisons(), name, {}, &Comparison::name), *this);
}

std::vector<std::string> benchmark_names() {
  std::vector<std::string> names(comparisons().size());
  std::ranges::transform(comparisons(), names.begin(), &Comparison::name);
  names.emplace_back(kCommands);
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

  // These fork, so they come before anything here has started a thread or taken memory.
  if (is_chosen(options, kCommands)) print_now(measure_commands(timeline, options.rounds).text());
  if (is_chosen(options, kScaling)) print_now(measure_scaling(timeline, options.rounds).text());

  std::vector<Comparison> chosen;
  std::ranges::copy_if(comparisons(), std::back_inserter(chosen),
                       [&](const Comparison& each) { return is_chosen(options, each.name); });
  if (chosen.empty()) return;
  time_scene({.scene = options.scene.empty() ? "city" : options.scene,
              .path = options.path,
              .timeline = timeline},
             options.rounds, chosen);
}

}  // namespace cull::bench
