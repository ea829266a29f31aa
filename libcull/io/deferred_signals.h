#pragma once

#include <array>
#include <csignal>
#include <mutex>

namespace cull {

/// While one exists, Ctrl-C and the other requests to stop wait; they act when it goes. Unlike a
/// signal mask, this covers every thread. They may nest.
class DeferredSignals {
 public:
  DeferredSignals();
  ~DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;

 private:
  static constexpr std::array kSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

  std::lock_guard<std::recursive_mutex> lock_;
  std::array<struct sigaction, kSignals.size()> earlier_{};
};

}  // namespace cull
