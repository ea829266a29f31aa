#include "libcull/methods/queries/query_culler.h"

#include <algorithm>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/capacity.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/methods/queries/query_state.h"
#include "libcull/methods/queries/stand_ins.h"

namespace cull::queries {
namespace {

/// Each frame: read the answers that have come, draw what they do not hide, and ask again.
/// With no latency those draws are a depth prepass, and the new answers decide.
class QueryCuller final : public Culler {
 public:
  QueryCuller(Recipe recipe, const Backend& backend)
      : recipe_(std::move(recipe)), stand_ins_(recipe_.queries.stand_in) {
    if (recipe_.method == Method::queries && backend.name() != "cpu") {
      warnings_.emplace_back("the method queries is replayed on the CPU, whatever the backend");
    }
  }

  void prepare(const FrameView& frame) override {
    if (!state_) {
      Groups groups(frame, recipe_.queries.group_size);
      AnswerBook book(recipe_.queries, recipe_.schedule.latency, groups.count());
      state_.emplace(State{
          recipe_, recipe_.method == Method::rays ? make_ray_asker(recipe_.rays) : make_box_asker(),
          std::move(groups), std::move(book)});
      account_ = make_account(*state_);
      was_inside_ = ItemSet(frame.items.count());
    }
    state_->asker->prepare(frame);
  }

  Outcome cull(const FrameView& frame) override {
    prepare(frame);
    work_ = {};
    state_->book.turn();
    Outcome outcome = Outcome::of(test_frustum(frame));
    Verdicts& verdicts = outcome.verdicts;
    choose_questions(frame, verdicts.drawn - state_->exempt);
    drawn_ = verdicts.drawn - hidden_among(verdicts.drawn);
    if (recipe_.schedule.latency == 0) ask(frame);
    const ItemSet hidden = hidden_among(verdicts.drawn);
    verdicts.mark_occluded(hidden);
    apply_capacity(recipe_, outcome);

    if (state_->asker->draws_boxes()) outcome.first_draws = drawn_;
    if (recipe_.queries.stand_in > 0) outcome.stand_ins = stand_ins_.draws_for(frame, hidden);
    outcome.pyramid_bytes = state_->groups.bytes() + state_->book.bytes() + state_->asker->bytes();
    outcome.warnings = warnings_;
    outcome.account = account_.get();
    return outcome;
  }

  WorkCounts finish(const FrameView& frame) override {
    if (recipe_.schedule.latency > 0) ask(frame);
    return work_;
  }

 private:
  Verdicts test_frustum(const FrameView& frame) {
    const ItemSet all = ItemSet::all(frame.items.count());
    ItemSet& exempt = state_->exempt;
    exempt = exempt_items(recipe_, frame);
    if (recipe_.bypass.entering) exempt |= frame.view.cut ? all : all - was_inside_;
    pack_bounds(recipe_, frame, exempt, bounds_);
    Verdicts verdicts =
        run_test({frustum_params(recipe_, frame.view), nullptr, bounds_, all}).verdicts;
    was_inside_ = verdicts.inside();
    if (recipe_.bypass.distance == 0) return verdicts;
    verdicts.drawn.for_each([&](uint32_t item) {
      const double distance =
          nearest_distance(box_around(recipe_, bounds_, {&item, 1}), frame.view);
      if (distance < recipe_.bypass.distance + frame.view.eye_setback) exempt.insert(item);
    });
    return verdicts;
  }

  /// A group that has nothing to decide in this frame starts afresh.
  void choose_questions(const FrameView& frame, const ItemSet& undecided) {
    const bool minds_camera =
        !state_->asker->draws_boxes() || recipe_.projection.near_plane != kernels::kNearIgnore;
    state_->at_camera = ItemSet(frame.items.count());
    questions_.clear();
    for (uint32_t group = 0; group < state_->groups.count(); ++group) {
      const std::span<const uint32_t> members = state_->groups.members(group);
      const bool matters =
          std::ranges::any_of(members, [&](uint32_t item) { return undecided.contains(item); });
      if (!matters || frame.view.cut) state_->book.forget(group);
      if (!matters) continue;
      const OrientedBox box = box_around(recipe_, bounds_, members);
      if (minds_camera && holds_camera(box, frame.view)) {
        state_->book.forget(group);
        for (const uint32_t item : members) state_->at_camera.insert(item);
      } else if (state_->book.is_due(group)) {
        questions_.push_back({members, box, frame.frame});
      }
    }
  }

  [[nodiscard]] ItemSet hidden_among(const ItemSet& items) const {
    ItemSet hidden = items - state_->exempt;
    hidden.for_each([&](uint32_t item) {
      if (!state_->book.is_hidden(state_->groups.group_of(item))) hidden.erase(item);
    });
    return hidden;
  }

  void ask(const FrameView& frame) {
    work_ += state_->asker->look(frame, drawn_);
    std::vector<Answer> answers(questions_.size());
    std::vector<WorkCounts> work(omp_get_max_threads());
    parallel_for(std::ssize(questions_), 32, [&](int64_t i) {
      const Question& question = questions_[i];
      WorkCounts own;
      answers[i] = {state_->groups.group_of(question.members.front()),
                    state_->asker->sees(frame, question, own), frame.frame};
      work[omp_get_thread_num() % work.size()] += own;
    });
    for (const WorkCounts& counts : work) work_ += counts;
    state_->book.send(std::move(answers));
  }

  Recipe recipe_;
  std::optional<State> state_;
  std::unique_ptr<Account> account_;
  StandIns stand_ins_;
  ItemSet was_inside_;
  std::vector<std::string> warnings_;

  // The frame in hand.
  PackedBounds bounds_;
  std::vector<Question> questions_;
  ItemSet drawn_;  ///< Before its questions are asked.
  WorkCounts work_;
};

}  // namespace
}  // namespace cull::queries

namespace cull {

std::unique_ptr<Culler> make_query_culler(const Recipe& recipe, const Backend& backend) {
  return std::make_unique<queries::QueryCuller>(recipe, backend);
}

}  // namespace cull
