#pragma once

#include "libcull/analysis/audit/audit.h"
#include "libcull/report/pictures/distance_scale.h"
#include "libcull/report/pictures/viewfinder.h"

namespace cull::pictures {

/// Pictures of an audit's findings over the captured depth. The audit must outlive this.
class AuditFigures {
 public:
  explicit AuditFigures(const Audit& audit);

  [[nodiscard]] Figure overview(const AuditResult& result) const;
  /// There must be a texel.
  [[nodiscard]] Figure pyramid(std::span<const audits::NearTexel> texels) const;
  [[nodiscard]] Figure bound(const BoundExplanation& story) const;

 private:
  [[nodiscard]] float distance_at(int x, int y) const;
  [[nodiscard]] Image depth_image(const Viewfinder& finder) const;
  [[nodiscard]] Image bound_image(const Viewfinder& finder, uint32_t object, Colour showing) const;
  [[nodiscard]] std::vector<Key> legend(std::vector<Key> marks) const;

  const Audit* audit_;
  Size size_;
  DistanceScale scale_;
};

}  // namespace cull::pictures
