#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/baseline/baseline.h"

namespace cull {

/// Turns objects into keys and back. Neither depends on the order of the scene's objects.
class ObjectKeys {
 public:
  /// The scene must outlive this.
  explicit ObjectKeys(const Scene& scene);

  [[nodiscard]] ObjectKey key_of(uint32_t object) const;
  /// Without a place, all the objects of that name. With one, the nearest of them, and any others
  /// with the very same centre; but none if that has moved by more than its own radius.
  [[nodiscard]] std::span<const uint32_t> find(const ObjectKey& key) const;

 private:
  using Centre = std::array<double, 3>;

  const Scene* scene_;
  std::vector<Centre> centres_;
  std::vector<double> radii_;
  std::map<std::string, std::vector<uint32_t>> namesakes_;  ///< Each ordered by centre.
};

/// What a baseline has entries for: the id of one object, which stands for all that share its key,
/// and a cause.
using Casualty = std::pair<uint32_t, FalseCause>;

}  // namespace cull
