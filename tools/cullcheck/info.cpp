#include <cmath>

#include "datasets/named_scene.h"
#include "libcull/report/scene_info.h"
#include "libcull/scene/error.h"
#include "tools/cullcheck/commands.h"

namespace cull::cli {

void add_info_command(CLI::App& app) {
  struct Arguments {
    std::string scene;
    double time = 0;
    bool json = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("info", "Count a scene's objects and triangles, and give its bounds");
  add_scene_argument(command, arguments->scene);
  command.add_option("--time", arguments->time, "Pose the scene at this time, in seconds");
  command.add_flag("--json", arguments->json, "Print JSON");
  add_threads_option(command);
  command.callback([arguments] {
    if (!std::isfinite(arguments->time)) throw InputError("the time must be a finite number");
    const Scene scene = open_scene(arguments->scene);
    print_warnings(scene);
    const SceneSummary summary = summarize(scene, arguments->time);
    print(arguments->json ? scene_info_json(summary, scene.warnings) : scene_info_text(summary));
  });
}

}  // namespace cull::cli
