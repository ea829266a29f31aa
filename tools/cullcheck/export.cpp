#include "datasets/named_scene.h"
#include "libcull/io/scene_export.h"
#include "libcull/report/text.h"
#include "tools/cullcheck/commands.h"

namespace cull::cli {

void add_export_command(CLI::App& app) {
  struct Arguments {
    std::string scene;
    std::filesystem::path file;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("export", "Write a scene as GLB, and a generated one's walk as CSV");
  add_scene_argument(command, arguments->scene);
  command
      .add_option("file", arguments->file, "NAME.glb or NAME.gltf; the walk goes to NAME.path.csv")
      ->required();
  command.callback([arguments] {
    check_not_source(arguments->file, arguments->scene);
    const Scene scene = open_scene(arguments->scene);
    print_warnings(scene);
    for (const std::filesystem::path& written : export_scene(scene, arguments->file)) {
      print(fmt::format("Wrote {}\n", printable(written.string())));
    }
  });
}

}  // namespace cull::cli
