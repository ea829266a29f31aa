#include "libcull/report/explain_command.h"

#include <fmt/format.h>

#include "libcull/report/json_text.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

std::string python_string(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string explain_call(const JobOptions& options, size_t recipe_index, const Sighting& sighting) {
  std::string call =
      fmt::format("result.explain(frame={}, object={}", sighting.frame, sighting.object);
  if (options.unit == Unit::cluster) call += fmt::format(", cluster={}", sighting.cluster);
  if (!sighting.view.empty()) call += ", view=" + python_string(sighting.view);
  if (options.recipes.size() + (options.verdicts.empty() ? 0 : 1) > 1)
    call += fmt::format(", recipe={}", recipe_index);
  return call + ")";
}

}  // namespace

std::string explain_command(std::string_view program, const JobOptions& options,
                            size_t recipe_index, const Sighting& sighting) {
  if (program.empty()) return explain_call(options, recipe_index, sighting);
  const std::string scene = options.scene.starts_with('-') ? "./" + options.scene : options.scene;
  std::string command = fmt::format("{} explain {}", shell_word(program), shell_word(scene));
  const auto add = [&](std::string_view option, const auto& value) {
    const std::string text = fmt::format("{}", value);
    command +=
        fmt::format(" --{}{}{}", option, text.starts_with('-') ? '=' : ' ', shell_word(text));
  };
  const TimelineOptions& timeline = options.timeline;
  if (!options.path.empty()) add("path", options.path);
  if (timeline.frames) add("frames", *timeline.frames);
  if (timeline.fps) add("fps", *timeline.fps);
  if (timeline.size != Size())
    add("size", fmt::format("{}x{}", timeline.size.width, timeline.size.height));
  if (timeline.samples != 1) add("msaa", timeline.samples);
  if (timeline.jitter) command += " --jitter";
  if (timeline.render_scale != 1) add("render-scale", timeline.render_scale);
  if (timeline.up == UpAxis::z) add("up", "z");
  if (options.unit == Unit::cluster) add("unit", "cluster");
  for (const std::string& role : options.roles) add("role", role);
  if (recipe_index < options.recipes.size()) {
    const std::string& recipe = options.recipes[recipe_index];
    if (recipe != Recipe().name) add("recipe", recipe);
    for (const std::string& assignment : options.overrides) add("set", assignment);
  } else {
    add("verdicts", options.verdicts);
    // The file needs rows only for the frames that are judged.
    if (const auto& range = options.range) {
      add("range", fmt::format("{}..{}", range->first, range->last));
    }
  }
  if (options.backend == BackendKind::vulkan) add("backend", "vulkan");
  if (!options.device.empty()) add("device", options.device);
  add("frame", sighting.frame);
  if (!sighting.view.empty()) add("view", sighting.view);
  add("object", sighting.object);
  if (options.unit == Unit::cluster) add("cluster", sighting.cluster);
  return command;
}

}  // namespace cull
