#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// What a row says about its object. All that it says must hold.
struct ObjectQuery {
  std::optional<uint32_t> object;
  std::string_view name;  ///< Empty if not given.
  std::optional<uint32_t> node;
  std::optional<uint32_t> primitive;
  std::optional<uint32_t> instance;
  /// Whether several that match are all meant, instead of being ambiguous.
  bool every_node = false;
  bool every_primitive = false;
  bool every_instance = false;

  [[nodiscard]] bool names_something() const { return object || node || !name.empty(); }
};

/// Finds objects by the ways that engines know them.
class ObjectLookup {
 public:
  /// The scene must outlive this.
  explicit ObjectLookup(const Scene& scene);

  /// Throws InputError if nothing matches, or several things that the query does not ask for.
  void find(const ObjectQuery& query, std::vector<uint32_t>& found) const;

 private:
  [[nodiscard]] std::span<const uint32_t> objects_of(uint32_t node,
                                                     std::optional<uint32_t> instance) const;
  [[noreturn]] void refuse_unknown(const ObjectQuery& query) const;
  void refuse_ambiguous(const ObjectQuery& query, std::span<const uint32_t> found) const;

  const Scene* scene_;
  std::vector<uint32_t> sorted_;  ///< The objects, by node and then instance.
  std::unordered_map<std::string_view, std::vector<uint32_t>> nodes_by_name_;
};

}  // namespace cull
