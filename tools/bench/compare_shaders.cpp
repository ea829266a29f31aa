#include <filesystem>

#include "tools/bench/comparisons.h"
#include "tools/bench/player.h"

namespace cull::bench {
namespace {

void compare_own_shader(const Workload& workload, Table& table) {
  const std::filesystem::path recipe =
      std::filesystem::path(__FILE__).parent_path() / "../../examples/shaders/kernels/glsl.toml";
  const std::vector<double> seconds =
      race({player_of(workload.job(), {{recipe.string()}}), player_of(workload.job(), {})},
           workload.frames().size(), workload.rounds());
  table.add({"own shader, whole frame", kMilliseconds, seconds[0], seconds[1], "two-phase on cpu",
             std::nullopt});
  table.explain("own shader",
                "The same test as a GLSL adapter on the default device, with the pyramid's upload "
                "and the experiments that find causes.");
}

const Comparison kOwnShader{"shader", compare_own_shader};

}  // namespace
}  // namespace cull::bench
