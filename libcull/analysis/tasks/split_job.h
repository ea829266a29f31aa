#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/analysis/tasks/journal.h"

namespace cull {

class Observer;

/// A long job in parts that can run anywhere. Tasks and answers are bytes, not UTF-8.
///
///   for (auto tasks = job.pending(); !tasks.empty(); tasks = job.pending())
///     for (const std::string& task : tasks) job.accept(task, run_task(task));
///
/// It serves one thread at a time.
class SplitJob {
 public:
  virtual ~SplitJob() = default;

  /// The tasks of this round that have no answer yet; none when the job is finished. Any process
  /// that sees the same input files can run them.
  std::vector<std::string> pending();
  /// In any order. An answer to a task that is not pending, such as a second one, is ignored.
  void accept(std::string_view task, std::string_view answer);

  /// How many tasks the journal has answered.
  [[nodiscard]] size_t resumed() const { return resumed_; }
  /// Call when the result is safely stored.
  void delete_journal();

 protected:
  /// With a stem, answers are kept in a Journal, whose fingerprint is that of the first round.
  explicit SplitJob(std::filesystem::path journal_stem = {})
      : journal_stem_(std::move(journal_stem)) {}

  /// Called at the start, and whenever a round is wholly answered, until it returns none.
  /// Make each with `write_task`, holding everything that its answer depends on.
  virtual std::vector<std::string> next_round() = 0;
  /// Called once for each task of the round, in any order.
  virtual void merge(size_t index_in_round, std::string_view answer) = 0;

 private:
  using Waiting = std::multimap<std::string, size_t, std::less<>>;

  void start_round();
  void settle(std::string_view task, std::string_view answer);

  std::filesystem::path journal_stem_;
  std::optional<Journal> journal_;
  Waiting waiting_;  ///< Each task's index in the round.
  bool is_finished_ = false;
  size_t resumed_ = 0;
};

/// Several may run at once, on threads. Throws InputError if the inputs here differ from those
/// that the task was made from.
std::string run_task(std::string_view task, std::span<Observer* const> observers = {});

/// Runs the pending tasks in this process. Observers hear `on_frame` for the round as a whole.
void run_round(SplitJob& job, std::span<Observer* const> observers = {});
/// Round after round, to the end.
void run_locally(SplitJob& job, std::span<Observer* const> observers = {});

}  // namespace cull
