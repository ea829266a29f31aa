#pragma once

#include <map>
#include <memory>
#include <vector>

#include "libcull/analysis/replay.h"

namespace cull::pictures {

/// All that is needed to picture a false cull once its frame has passed.
struct Loss {
  int64_t frame = 0;
  size_t view_index = 0;
  FalseCull false_cull{};
  std::shared_ptr<const ItemSet> drawn;
};

/// Keeps the worst frame of each of one recipe's largest pops, ranked as `worst_pops` is.
class WorstLosses {
 public:
  explicit WorstLosses(size_t most) : most_(most) {}

  void follow(const JudgedView& judged);
  /// Largest first.
  [[nodiscard]] std::vector<Loss> finish();

 private:
  [[nodiscard]] bool could_be_listed(size_t pixels) const;
  void close(Loss& loss);

  size_t most_;
  std::map<std::string, std::map<uint32_t, Loss>> open_;  ///< By view and item.
  std::vector<Loss> listed_;
};

}  // namespace cull::pictures
