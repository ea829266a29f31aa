#include "libcull/analysis/tasks/split_job.h"

#include "libcull/analysis/replay.h"
#include "libcull/methods/digest.h"

namespace cull {
namespace {

/// Turns the progress of one task into that of its round, as if all were as long as the first.
struct RoundProgress final : Observer {
  RoundProgress(std::span<Observer* const> observers, int64_t tasks)
      : observers(observers), tasks(tasks) {}

  void on_frame(int64_t done, int64_t total) override {
    if (steps == 0) steps = total;
    for (Observer* observer : observers)
      observer->on_frame(finished * steps + done * steps / total, tasks * steps);
  }

  std::span<Observer* const> observers;
  int64_t tasks;
  int64_t finished = 0;
  int64_t steps = 0;  ///< Of the first task.
};

}  // namespace

std::vector<std::string> SplitJob::pending() {
  while (waiting_.empty() && !is_finished_) start_round();
  std::map<size_t, const std::string*> in_order;
  for (auto entry = waiting_.begin(); entry != waiting_.end();
       entry = waiting_.upper_bound(entry->first)) {
    in_order[entry->second] = &entry->first;
  }
  std::vector<std::string> tasks;
  tasks.reserve(in_order.size());
  for (const auto& [index, task] : in_order) tasks.push_back(*task);
  return tasks;
}

void SplitJob::start_round() {
  const std::vector<std::string> tasks = next_round();
  is_finished_ = tasks.empty();
  for (size_t index = 0; index < tasks.size(); ++index) waiting_.emplace(tasks[index], index);
  if (!journal_ && !journal_stem_.empty() && !is_finished_) {
    std::string digests;
    for (const std::string& task : tasks) digests += digest_of(task);
    journal_.emplace(journal_stem_, digest_of(digests));
  }
  if (!journal_) return;
  for (const std::string& task : tasks) {
    if (const std::optional<std::string> answer = journal_->take(task)) {
      settle(task, *answer);
      ++resumed_;
    }
  }
}

void SplitJob::accept(std::string_view task, std::string_view answer) {
  if (!waiting_.contains(task)) return;
  settle(task, answer);  // First, so that an answer that cannot be read is not kept.
  if (journal_) journal_->append(task, answer);
}

void SplitJob::settle(std::string_view task, std::string_view answer) {
  const auto [first, end] = waiting_.equal_range(task);
  for (auto entry = first; entry != end; ++entry) merge(entry->second, answer);
  waiting_.erase(first, end);
}

void SplitJob::delete_journal() {
  if (journal_) std::filesystem::remove(journal_->path());
  journal_.reset();
  journal_stem_.clear();
}

void run_round(SplitJob& job, std::span<Observer* const> observers) {
  const std::vector<std::string> tasks = job.pending();
  RoundProgress progress(observers, std::ssize(tasks));
  Observer* const listeners[] = {&progress};
  for (const std::string& task : tasks) {
    job.accept(task, run_task(task, listeners));
    ++progress.finished;
  }
}

void run_locally(SplitJob& job, std::span<Observer* const> observers) {
  while (!job.pending().empty()) run_round(job, observers);
}

}  // namespace cull
