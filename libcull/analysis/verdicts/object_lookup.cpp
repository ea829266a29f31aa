#include "libcull/analysis/verdicts/object_lookup.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "libcull/io/csv_header.h"
#include "libcull/io/csv_number.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

std::string query_text(const ObjectQuery& query) {
  std::vector<std::string> parts;
  if (query.object) parts.push_back(fmt::format("object {}", *query.object));
  if (!query.name.empty()) parts.push_back("name " + quoted_cell(query.name));
  if (query.node) parts.push_back(fmt::format("node {}", *query.node));
  if (query.primitive) parts.push_back(fmt::format("primitive {}", *query.primitive));
  if (query.instance) parts.push_back(fmt::format("instance {}", *query.instance));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

ObjectLookup::ObjectLookup(const Scene& scene) : scene_(&scene), sorted_(scene.objects.size()) {
  std::ranges::iota(sorted_, 0);
  std::ranges::stable_sort(sorted_, {}, [&](uint32_t object) {
    return std::pair(scene.objects[object].node, scene.objects[object].instance);
  });
  for (const uint32_t object : sorted_) {
    std::vector<uint32_t>& nodes = nodes_by_name_[trim_cell(scene.name_of(object))];
    const uint32_t node = scene.objects[object].node;
    if (nodes.empty() || nodes.back() != node) nodes.push_back(node);
  }
}

std::span<const uint32_t> ObjectLookup::objects_of(uint32_t node,
                                                   std::optional<uint32_t> instance) const {
  const auto key_of = [&](uint32_t id) {
    const Object& object = scene_->objects[id];
    return std::pair(object.node, instance ? object.instance : 0);
  };
  const std::pair key(node, instance.value_or(0));
  return {std::ranges::lower_bound(sorted_, key, {}, key_of),
          std::ranges::upper_bound(sorted_, key, {}, key_of)};
}

void ObjectLookup::find(const ObjectQuery& query, std::vector<uint32_t>& found) const {
  found.clear();
  const auto consider = [&](uint32_t id) {
    const Object& object = scene_->objects[id];
    if (query.node.value_or(object.node) == object.node &&
        query.primitive.value_or(object.primitive) == object.primitive &&
        query.instance.value_or(object.instance) == object.instance &&
        (query.name.empty() || query.name == trim_cell(scene_->name_of(id)))) {
      found.push_back(id);
    }
  };
  if (query.object) {
    if (*query.object < scene_->objects.size()) consider(*query.object);
  } else if (query.node) {
    std::ranges::for_each(objects_of(*query.node, query.instance), consider);
  } else if (const auto named = nodes_by_name_.find(query.name); named != nodes_by_name_.end()) {
    for (const uint32_t node : named->second) {
      std::ranges::for_each(objects_of(node, query.instance), consider);
    }
  }
  if (found.empty()) refuse_unknown(query);
  refuse_ambiguous(query, found);
}

void ObjectLookup::refuse_unknown(const ObjectQuery& query) const {
  std::string advice;
  if (query.object && *query.object >= scene_->objects.size()) {
    advice = fmt::format("; its objects are 0..{}", scene_->objects.size() - 1);
  } else if (query.object) {
    const Object& object = scene_->objects[*query.object];
    advice = fmt::format("; object {} is primitive {} of instance {} of {}", *query.object,
                         object.primitive, object.instance, scene_->describe_node(object.node));
  } else if (!query.name.empty() && !nodes_by_name_.contains(query.name)) {
    std::vector<std::string_view> names;
    names.reserve(scene_->nodes.size());
    for (const uint32_t object : sorted_) {
      if (names.empty() || names.back() != scene_->name_of(object)) {
        names.emplace_back(scene_->name_of(object));
      }
    }
    constexpr size_t kLongestCompared = 256;
    advice = fmt::format("; did you mean {}?",
                         quoted_cell(nearest_name(query.name.substr(0, kLongestCompared), names)));
  }
  throw InputError("the scene has no object with {}{}", query_text(query), advice);
}

void ObjectLookup::refuse_ambiguous(const ObjectQuery& query,
                                    std::span<const uint32_t> found) const {
  const auto refuse_several = [&](uint32_t Object::* part, std::string_view column) {
    const uint32_t first = scene_->objects[found.front()].*part;
    for (const uint32_t id : found) {
      if (scene_->objects[id].*part == first) continue;
      throw InputError(
          "{0} is ambiguous: it fits {1} objects, with {2} {3} and {2} {4} among them. Add a "
          "column "
          "'{2}' that says which, or that holds * for all",
          query_text(query), found.size(), column, first, scene_->objects[id].*part);
    }
  };
  if (!query.every_node) refuse_several(&Object::node, "node");
  if (!query.every_primitive) refuse_several(&Object::primitive, "primitive");
  if (!query.every_instance) refuse_several(&Object::instance, "instance");
}

}  // namespace cull
