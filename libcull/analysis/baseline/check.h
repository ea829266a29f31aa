#pragma once

#include <map>
#include <unordered_map>

#include "libcull/analysis/baseline/object_keys.h"

namespace cull {

class Job;

/// What a baseline makes of one false cull in one frame. It is `novel` if no entry covers it.
struct Allowance {
  Acceptance acceptance = Acceptance::novel;
  std::optional<size_t> entry;
};

/// Holds each false cull of a run against a baseline, as the frames pass.
class BaselineCheck {
 public:
  /// Reads the job's baseline. Throws InputError if its pixels are not the job's.
  explicit BaselineCheck(const Job& job);

  /// One for each of the judgement's false culls.
  std::vector<Allowance> follow(const JudgedView& judged);
  BaselineFindings finish();

 private:
  /// An entry in the terms of this run.
  struct Permit {
    FrameRange frames;
    bool is_judged_whole = false;
    uint64_t total_left = UINT64_MAX;
  };
  /// The entries of one recipe in one view.
  struct Ledger {
    std::map<Casualty, std::vector<size_t>> entries;  ///< Each ordered by last frame.
    bool is_judged = false;
  };

  void resolve_entries(const Job& job);
  Allowance allow(const Ledger& ledger, Casualty casualty, int64_t frame, uint64_t pixels);

  BaselineFindings findings_;
  std::vector<Permit> permits_;
  std::map<std::pair<std::string, std::string>, Ledger> ledgers_;
  std::unordered_map<uint32_t, uint32_t> leaders_;  ///< The object that stands for each.
};

}  // namespace cull
