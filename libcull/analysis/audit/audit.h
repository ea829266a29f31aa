#pragma once

#include "libcull/analysis/audit/bound_tester.h"
#include "libcull/analysis/audit/hints.h"
#include "libcull/analysis/explain/question.h"

namespace cull {

struct AuditOptions {
  /// A share of the distance. By default the capture's, or else `kDepthTolerance`.
  std::optional<double> tolerance;
};

/// Where one bound shows.
struct Showing {
  uint32_t object = 0;
  uint64_t samples = 0;
  SamplePlace witness{};
  double distance = 0;  ///< Of the bound at the witness, and of the depth there.
  double depth_distance = 0;
};

/// The lists of objects are ascending.
struct AuditResult {
  double tolerance = 0;
  uint64_t in_view = 0;
  uint64_t drawn = 0;
  uint64_t occluded = 0;  ///< Culled, in view, and rightly so.
  /// Culled, though the bound shows. The mesh inside it may or may not.
  std::vector<uint32_t> unjustified;
  std::vector<uint32_t> marginal;  ///< Culled on a tie.
  std::vector<uint32_t> missed;    ///< Drawn, though hidden or out of view.
  /// Of up to 100 unjustified, those with the largest rectangles; the most samples first.
  std::vector<Showing> worst;
  std::vector<audits::NearTexel> near_texels;
  std::vector<audits::Hint> hints;

  [[nodiscard]] bool has_faults() const { return !unjustified.empty() || !near_texels.empty(); }
  /// Under conventions that are in doubt, finding nothing proves nothing.
  [[nodiscard]] bool passes() const { return !has_faults() && hints.empty(); }
};

/// One bound's story.
struct BoundExplanation {
  uint32_t object = 0;
  audits::Exposure exposure = audits::Exposure::outside;
  bool is_drawn = false;
  uint64_t covered = 0;    ///< Samples.
  audits::PixelRect rect;  ///< Around them.
  uint64_t showing = 0;
  /// The sample asked about, or else where it is farthest before the depth or least behind it.
  std::optional<Showing> closest;
  std::vector<audits::NearTexel> near_texels;  ///< Those of which it covers the farthest pixel.
  std::vector<audits::Hint> hints;

  [[nodiscard]] bool is_unjustified() const {
    return !is_drawn && exposure == audits::Exposure::shows;
  }
};

/// A capture, checked and made ready for questions.
class Audit {
 public:
  /// Throws InputError if the capture's parts do not fit each other.
  explicit Audit(Capture capture, const AuditOptions& options = {});
  Audit(const Audit&) = delete;
  Audit& operator=(const Audit&) = delete;

  /// Throws InputError if no object is in view, because then nothing is tested.
  [[nodiscard]] AuditResult run(std::span<Observer* const> observers = {}) const;
  /// For the question's object, by name or index, or for what shows at its pixel.
  [[nodiscard]] BoundExplanation explain(const Question& question) const;

  [[nodiscard]] const Capture& capture() const { return capture_; }
  [[nodiscard]] double tolerance() const { return tolerance_; }
  [[nodiscard]] const audits::DepthReading& depth() const { return depth_; }
  [[nodiscard]] const audits::BoundTester& tester() const { return tester_; }

 private:
  [[nodiscard]] audits::DepthReading checked_depth() const;
  [[nodiscard]] std::vector<Showing> worst_of(const std::vector<uint32_t>& objects) const;
  [[nodiscard]] Showing showing_at(uint32_t object, SamplePlace place) const;
  [[nodiscard]] uint32_t object_named(const std::string& name_or_index) const;
  [[nodiscard]] Showing showing_at_pixel(Pixel pixel) const;

  Capture capture_;
  double tolerance_;
  audits::DepthReading depth_;
  audits::BoundTester tester_;
};

}  // namespace cull
