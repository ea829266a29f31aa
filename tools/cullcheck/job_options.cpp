#include <fmt/ranges.h>
#include <omp.h>

#include <map>

#include "datasets/named_scene.h"
#include "tools/cullcheck/commands.h"

namespace cull::cli {
namespace {

template <class Value>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Value& value,
                        const std::map<std::string, Value>& choices, const std::string& help) {
  return command
      .add_option_function<std::string>(
          name, [&value, choices](const std::string& chosen) { value = choices.at(chosen); }, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

void add_list(CLI::App& command, const std::string& name, std::vector<std::string>& values,
              const std::string& placeholder, const std::string& help) {
  command.add_option(name, values, help)->allow_extra_args(false)->type_name(placeholder);
}

void add_timeline_options(CLI::App& command, TimelineOptions& timeline) {
  CLI::Option* frames = command.add_option("--frames", timeline.frames,
                                           "Resample the path evenly to this many frames");
  command.add_option("--fps", timeline.fps, "Resample the path to this frame rate")
      ->excludes(frames);
  command
      .add_option_function<std::string>(
          "--size", [&](const std::string& text) { timeline.size = parse_size(text); },
          "The viewport; 1920x1080 by default")
      ->type_name("WxH");
  command.add_option("--msaa", timeline.samples, "Samples a pixel: 1, 2, 4, 8 or 16");
  command.add_flag("--jitter", timeline.jitter, "Add TAA jitter");
  command.add_option("--render-scale", timeline.render_scale,
                     "Draw into this share of each side of the viewport");
  add_choice(command, "--up", timeline.up, {{"y", UpAxis::y}, {"z", UpAxis::z}},
             "The scene's up axis; y by default");
}

}  // namespace

void add_scene_argument(CLI::App& command, std::string& scene) {
  command
      .add_option("scene", scene,
                  fmt::format("A glTF, GLB, OBJ, FBX, PLY or STL file, or a generated scene: {}",
                              fmt::join(generated_scene_names(), ", ")))
      ->required();
}

void add_threads_option(CLI::App& command) {
  command
      .add_option_function<int>(
          "--threads", [](int threads) { omp_set_num_threads(threads); }, "All by default")
      ->check(CLI::Range(1, 1024));
}

void add_backend_options(CLI::App& command, JobOptions& options) {
  add_choice(command, "--backend", options.backend,
             {{"cpu", BackendKind::cpu}, {"vulkan", BackendKind::vulkan}},
             "Where the draws, the pyramid and the test run; cpu by default");
  command.add_option("--device", options.device,
                     "The Vulkan device: its index, or part of its name");
  add_threads_option(command);
}

void add_recipe_options(CLI::App& command, JobOptions& options, const char* help) {
  add_list(command, "--recipe", options.recipes, "NAME_OR_FILE", help);
  add_list(command, "--set", options.overrides, "KEY=VALUE",
           "Override a setting; see `recipes --settings`");
  add_choice(command, "--unit", options.unit,
             {{"object", Unit::object}, {"cluster", Unit::cluster}},
             "Cull whole objects (the default) or their meshlets");
  add_list(command, "--role", options.roles, "ROLE=PATTERN",
           "Make nodes with matching names an occluder, proxy, mover, never-cull, cell, portal, "
           "one-way or closed");
}

void add_replay_options(CLI::App& command, JobOptions& options) {
  add_timeline_options(command, options.timeline);
  command
      .add_option_function<std::string>(
          "--range",
          [&](const std::string& text) {
            const auto [first, last] = parse_range(text);
            options.range = {first, last};
          },
          "Judge only these frames, both included; earlier ones are still replayed")
      ->type_name("A..B");
  add_recipe_options(command, options, "Repeatable, and A+B is a chain; two-phase by default");
  add_backend_options(command, options);
}

void add_job_options(CLI::App& command, JobOptions& options) {
  add_scene_argument(command, options.scene);
  command
      .add_option("--path", options.path,
                  "Camera rows; by default the scene's walk or camera, or an automatic walk")
      ->type_name("FILE.csv");
  add_replay_options(command, options);
  command
      .add_option("--verdicts", options.verdicts,
                  "Judge what an engine drew: a row for each frame and drawn object")
      ->type_name("FILE.csv");
  add_choice(command, "--truth", options.truth,
             {{"full", TruthKind::full}, {"fast", TruthKind::fast}},
             "A ray for every sample (the default), or only those that settle verdicts");
}

}  // namespace cull::cli
