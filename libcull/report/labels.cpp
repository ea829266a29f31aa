#include "libcull/report/labels.h"

#include <fmt/format.h>

#include <filesystem>

#include "libcull/report/text.h"

namespace cull {

std::string shortened(std::string_view name) {
  size_t end = 80;
  if (name.size() <= end) return printable(name);
  while (end > 0 && (name[end] & 0xC0) == 0x80) --end;  // Not within a UTF-8 character.
  return printable(name.substr(0, end)) + "...";
}

std::string object_text(uint64_t object, std::string_view name) {
  return name.empty() ? fmt::format("object {}", object)
                      : fmt::format("object {} '{}'", object, shortened(name));
}

std::string object_text(const Scene& scene, uint32_t object) {
  return object_text(object, scene.name_of(object));
}

std::string item_text(const Scene& scene, const Items& items, uint32_t item) {
  const uint32_t object = items.object_of(item);
  std::string text = object_text(scene, object);
  if (items.end_of(object) - items.first_of(object) == 1) return text;
  return fmt::format("{}, cluster {}", text, items.cluster_of(item));
}

std::string_view sample_noun(uint64_t msaa) {
  return msaa > 1 ? "sample" : "pixel";
}

std::string counted_samples(uint64_t count, const View& view) {
  return counted(count, sample_noun(view.samples));
}

std::string setting_note(const JobOptions& options, const Recipe& recipe, const View& view,
                         int64_t frame) {
  std::string note = shortened(recipe.name);
  for (const std::string& assignment : options.overrides) note += ", " + shortened(assignment);
  note += fmt::format("; {}, frame {}",
                      shortened(std::filesystem::path(options.scene).filename().string()), frame);
  if (!view.name.empty()) note += fmt::format(", view '{}'", shortened(view.name));
  note += fmt::format(", {}x{}", view.size.width, view.size.height);
  if (view.samples > 1) note += fmt::format(", {}x MSAA", view.samples);
  return options.unit == Unit::cluster ? note + ", by cluster" : note;
}

}  // namespace cull
