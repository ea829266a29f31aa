#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "libcull/methods/query_settings.h"

namespace cull::queries {

struct Answer {
  uint32_t group;
  bool is_seen;
  int64_t frame;  ///< When it was asked.
};

/// Answers on their way back to the host, and what it makes of those that have come.
class AnswerBook {
 public:
  AnswerBook(const QuerySettings& settings, int latency, size_t group_count)
      : settings_(settings), latency_(latency), pages_(group_count) {}

  /// Begins a frame, and reads the answers that are `latency` frames old.
  void turn();
  /// The group is drawn until new answers hide it. Those on their way will not count.
  void forget(uint32_t group) { pages_[group] = {.since = now_}; }
  [[nodiscard]] bool is_due(uint32_t group) const;
  /// This frame's answers. With no latency they are read at once.
  void send(std::vector<Answer> answers);

  [[nodiscard]] bool is_hidden(uint32_t group) const {
    return pages_[group].hidden_run >= settings_.hide_after;
  }
  /// How many of the latest answers in a row are `hidden`.
  [[nodiscard]] int64_t hidden_run(uint32_t group) const { return pages_[group].hidden_run; }
  [[nodiscard]] const std::optional<Answer>& latest(uint32_t group) const {
    return pages_[group].latest;
  }
  [[nodiscard]] uint64_t bytes() const;

 private:
  struct Page {
    int64_t since = 0;
    int64_t hidden_run = 0;
    bool was_asked = false;
    std::optional<Answer> latest = {};
  };

  struct Batch {
    int64_t sent;
    std::vector<Answer> answers;
  };

  void read_arrived();

  QuerySettings settings_;
  int latency_;
  int64_t now_ = -1;  ///< Counts the view's own frames.
  std::vector<Page> pages_;
  std::deque<Batch> on_the_way_;
};

}  // namespace cull::queries
