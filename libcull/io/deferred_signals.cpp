#include "libcull/io/deferred_signals.h"

#include <atomic>
#include <cstdint>

namespace cull {
namespace {

std::recursive_mutex signal_handlers_mutex;
std::atomic<uint64_t> waiting_signal_bits;

void note_signal(int signal) {
  waiting_signal_bits |= uint64_t{1} << signal;
}

}  // namespace

DeferredSignals::DeferredSignals() : lock_(signal_handlers_mutex) {
  struct sigaction noting = {};
  noting.sa_handler = note_signal;
  noting.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &noting, &earlier_[i]);
}

DeferredSignals::~DeferredSignals() {
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &earlier_[i], nullptr);
  const uint64_t waiting = waiting_signal_bits.exchange(0);
  for (const int signal : kSignals) {
    if ((waiting >> signal & 1) != 0) std::raise(signal);
  }
}

}  // namespace cull
