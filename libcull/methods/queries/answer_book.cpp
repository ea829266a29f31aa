#include "libcull/methods/queries/answer_book.h"

namespace cull::queries {

void AnswerBook::turn() {
  ++now_;
  read_arrived();
}

bool AnswerBook::is_due(uint32_t group) const {
  const int interval = is_hidden(group) ? settings_.hidden_interval : settings_.interval;
  // Groups take turns, so that every frame asks about as many.
  return !pages_[group].was_asked || (interval > 0 && (now_ + group) % interval == 0);
}

void AnswerBook::send(std::vector<Answer> answers) {
  for (const Answer& answer : answers) pages_[answer.group].was_asked = true;
  on_the_way_.push_back({now_, std::move(answers)});
  read_arrived();
}

void AnswerBook::read_arrived() {
  for (; !on_the_way_.empty() && on_the_way_.front().sent + latency_ <= now_;
       on_the_way_.pop_front()) {
    for (const Answer& answer : on_the_way_.front().answers) {
      Page& page = pages_[answer.group];
      if (on_the_way_.front().sent < page.since) continue;
      page.hidden_run = answer.is_seen ? 0 : page.hidden_run + 1;
      page.latest = answer;
    }
  }
}

uint64_t AnswerBook::bytes() const {
  uint64_t bytes = pages_.size() * sizeof(Page);
  for (const Batch& batch : on_the_way_) bytes += batch.answers.size() * sizeof(Answer);
  return bytes;
}

}  // namespace cull::queries
