#include "datasets/named_scene.h"

#include <array>

#include "datasets/generators/city.h"
#include "datasets/generators/rooms.h"
#include "datasets/generators/valley.h"
#include "libcull/io/scene_file.h"

namespace cull {
namespace {

struct NamedGenerator {
  std::string_view name;
  Scene (*generate)();
};

constexpr std::array kNamedGenerators{
    NamedGenerator{"city", [] { return generate_city(); }},
    NamedGenerator{"rooms", [] { return generate_rooms(); }},
    NamedGenerator{"valley", [] { return generate_valley(); }},
};

}  // namespace

Scene open_scene(const std::string& name_or_file) {
  for (const NamedGenerator& generator : kNamedGenerators) {
    if (generator.name == name_or_file) return generator.generate();
  }
  return load_scene_file(name_or_file);
}

std::vector<std::string_view> generated_scene_names() {
  std::vector<std::string_view> names;
  names.reserve(kNamedGenerators.size());
  for (const NamedGenerator& generator : kNamedGenerators) names.push_back(generator.name);
  return names;
}

}  // namespace cull
