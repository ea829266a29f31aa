#include <fmt/format.h>
#include <omp.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#include "libcull/report/text.h"
#include "libcull/scene/error.h"
#include "tools/bench/child_process.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/temp_folder.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

/// In order, as some read what an earlier one wrote. SIZE stands for the benchmark's viewport.
constexpr std::string_view kCommandLines[] = {
    "recipes",
    "info city",
    "info valley",
    "export city city.glb",
    "export valley valley.glb",
    "info valley.glb",
    "run city --frames 2 --size 320x180",
    "run city --size SIZE",
    "run city --size SIZE --truth fast",
    "run city --size SIZE --out run --table table.csv",
    "run valley --size SIZE --truth fast",
    "run city --size SIZE --truth fast --set mip.offset=-1 --write-baseline accepted.json",
    "run city --size SIZE --truth fast --set mip.offset=-1 --baseline accepted.json",
    "explain city --size 320x180 --frame 0 --pixel 160,120",
    "explain city --size SIZE --frame 50 --object 366",
    "prove --size 64x64",
    "prove --size SIZE",
    "run city --size 320x180 --range 0 --capture small",
    "run valley --size 3840x2160 --range 0 --truth fast --capture large",
    "audit small/two-phase.0000",
    "audit large/two-phase.0000",
    "sweep city --frames 2 --size 320x180 --grid mip.fit=2,4",
    "sweep city --size SIZE --grid mip.fit=2,3,4,8 --grid mip.offset=-1,0",
    "golden accept goldens --case small",
    "golden accept goldens --case large",
    "golden check goldens --case small",
    "golden check goldens --case large",
    "bake rooms --recipe pvs-published",
    "bake rooms",
};

double seconds_of_command(const std::filesystem::path& folder, const std::string& arguments) {
  const std::filesystem::path program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("cullcheck");
  const std::string line =
      fmt::format("cd {} && OMP_NUM_THREADS={} {} {} >/dev/null 2>&1", shell_word(folder.string()),
                  omp_get_max_threads(), shell_word(program.string()), arguments);
  return seconds_of([&] {
    // NOLINTNEXTLINE(bugprone-command-processor): the lines are ours, and the paths are quoted.
    const int status = std::system(line.c_str());
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) throw SystemError("{} failed", arguments);
  });
}

}  // namespace

Table measure_commands(const TimelineOptions& timeline, int rounds) {
  const TempFolder folder;
  folder.write("goldens/small.toml", "scene = 'city'\nframes = 2\nsize = '320x180'\n");
  folder.write("goldens/large.toml", "scene = 'city'\nframes = 8\nsize = '1920x1080'\n");
  Table table("Commands");
  for (const std::string_view line : kCommandLines) {
    std::string arguments(line);
    if (const size_t at = arguments.find("SIZE"); at != std::string::npos) {
      arguments.replace(at, 4, fmt::format("{}x{}", timeline.size.width, timeline.size.height));
    }
    fmt::print(stderr, "timing {}\n", arguments);
    try {
      const ChildWork work = [&] { return seconds_of_command(folder.path(), arguments); };
      Cost cost = cost_in_child(work);
      if (cost.seconds < 5) {
        cost.seconds = std::min(cost.seconds, race_in_children({work}, rounds - 1)[0].seconds);
      }
      table.add({.name = arguments,
                 .scale = kSeconds,
                 .ours = cost.seconds,
                 .remark = fmt::format("{:.0f} MB", cost.peak_bytes / 1e6)});
    } catch (const SystemError& error) {
      table.explain(arguments, fmt::format("Not measured: {}.", error.what()));
    }
  }
  table.explain("commands",
                "Wall clock and greatest resident size of the whole process; one that takes 5 s "
                "runs only once. The small golden is 2 frames of the city at 320x180, and the "
                "large one 8 at 1920x1080.");
  return table;
}

}  // namespace cull::bench
