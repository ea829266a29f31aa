#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "libcull/analysis/replay.h"

namespace cull::cli {

/// Shows progress on stderr: one line that is rewritten on a terminal, and one now and then in a
/// log.
class Progress final : public Observer {
 public:
  explicit Progress(std::string_view unit = "frame") : unit_(unit) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() override {
    if (is_terminal_) std::fputs("\r\033[K", stderr);
  }

  void on_frame(int64_t done, int64_t total) override {
    const Clock::time_point now = Clock::now();
    if (Seconds(now - shown_).count() < (is_terminal_ ? 0.1 : 2)) return;
    shown_ = now;
    const double left = Seconds(now - start_).count() * static_cast<double>(total - done) /
                        static_cast<double>(done);
    fmt::print(stderr, "{}{} {} of {}, {:.0f} s left{}", is_terminal_ ? "\r" : "", unit_, done,
               total, left, is_terminal_ ? "\033[K" : "\n");
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  std::string_view unit_;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

}  // namespace cull::cli
