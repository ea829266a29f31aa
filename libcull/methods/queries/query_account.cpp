// Causes and stories for `queries` and `rays`.
#include <fmt/format.h>

#include <numeric>

#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/methods/queries/query_state.h"

namespace cull::queries {
namespace {

class QueryAccount final : public Account {
 public:
  explicit QueryAccount(State& state) : state_(&state) {}

  std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items,
                                         Hindsight& hindsight) override {
    state_->asker->look_back(hindsight);
    std::vector<FalseCause> causes(items.size());
    parallel_for(std::ssize(items), 16,
                 [&](int64_t i) { causes[i] = why_lost(hindsight.frame(), items[i]); });
    return causes;
  }

  std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items,
                                           Hindsight& hindsight) override {
    const FrameView& frame = hindsight.frame();
    state_->asker->look_back(hindsight);
    std::vector<MissedCause> causes(items.size(), MissedCause::bounds);
    parallel_for(std::ssize(items), 16, [&](int64_t i) {
      const uint32_t item = items[i];
      const Question question = question_on(state_->recipe, frame, item);
      if (holds_camera(question.box, frame.view)) {
        causes[i] = MissedCause::bypass;
      } else if (!sees(frame, question)) {
        causes[i] = state_->exempt.contains(item) ? MissedCause::bypass : MissedCause::stale;
      }
    });
    const ItemSet hidden_boxes = hindsight.hidden_boxes(items);
    for (size_t i = 0; i < items.size(); ++i) {
      if (causes[i] == MissedCause::bounds && hidden_boxes.contains(items[i])) {
        causes[i] = MissedCause::rect;
      }
    }
    return causes;
  }

  Story story_of(uint32_t item, const FrameView& frame) override {
    if (state_->exempt.contains(item)) {
      return {"bypass", "nothing was asked about it, by its role or a bypass setting"};
    }
    const uint32_t group = state_->groups.group_of(item);
    const Question question = question_on(state_->recipe, frame, item);
    Story story = state_->at_camera.contains(item)
                      ? Story{"bypass", "the camera is at or in its box, which counts as seeing it"}
                      : story_of_answers(group, frame);
    if (question.members.size() > 1) {
      story.steps.push_back(
          {"group", fmt::format("one question stands for {} neighbours", question.members.size())});
    }
    if (!state_->at_camera.contains(item)) state_->asker->describe(frame, question, story);
    return story;
  }

 private:
  /// With the bounds that a recipe makes now.
  [[nodiscard]] Question question_on(const Recipe& recipe, const FrameView& frame,
                                     uint32_t item) const {
    const std::span<const uint32_t> members = state_->groups.members(state_->groups.group_of(item));
    std::vector<uint32_t> places(members.size());
    std::ranges::iota(places, 0);
    const PackedBounds bounds = pack_listed_bounds(recipe, frame, state_->exempt, members);
    return {members, box_around(recipe, bounds, places), frame.frame};
  }

  [[nodiscard]] bool sees(const FrameView& frame, const Question& question) const {
    WorkCounts uncounted;
    return state_->asker->sees(frame, question, uncounted);
  }

  [[nodiscard]] FalseCause why_lost(const FrameView& frame, uint32_t item) const {
    const int64_t asked = state_->book.latest(state_->groups.group_of(item)).value().frame;
    Recipe exact = state_->recipe;
    bool minds_camera = false;
    const auto is_kept = [&] {
      Question question = question_on(exact, frame, item);
      question.frame = asked;
      return (minds_camera && holds_camera(question.box, frame.view)) || sees(frame, question);
    };
    // The scene as it was is gone, so the other stages can be redone only once this one is exact.
    if (asked < frame.frame && is_kept()) return FalseCause::stale;
    exact.bounds.float_world = false;
    if (is_kept()) return FalseCause::rounding;
    minds_camera = true;
    if (is_kept()) return FalseCause::near_plane;
    if (exact.bounds.shape == BoundShape::untransformed)
      exact.bounds.shape = BoundShape::oriented_box;
    exact.bounds.inflate = std::max(exact.bounds.inflate, 0.0);
    exact.bounds.unposed = false;
    if (is_kept()) return FalseCause::bounds;
    // Made exact, the rays are the truth's, which see it.
    return state_->asker->draws_boxes() ? FalseCause::unjustified : FalseCause::sampling;
  }

  [[nodiscard]] Story story_of_answers(uint32_t group, const FrameView& frame) const {
    const Recipe& recipe = state_->recipe;
    const std::optional<Answer>& answer = state_->book.latest(group);
    if (!answer) {
      return {"no-answer", "no answer has come since it entered the frustum or the view began"};
    }
    const bool is_late = answer->frame < frame.frame;
    Story story{is_late ? "late-result" : "answer",
                fmt::format("the answer of frame {} is that it is {}", answer->frame,
                            answer->is_seen ? "visible" : "hidden")};
    const bool is_hidden = state_->book.is_hidden(group);
    if (!answer->is_seen && !is_hidden) {
      story.phase = "hold";
      story.reason += ", but too few in a row have said so";
    }
    story.steps.push_back(
        {"asked",
         fmt::format("{}; schedule.latency={}",
                     is_hidden ? fmt::format("by queries.hidden_interval={}",
                                             recipe.queries.hidden_interval)
                               : fmt::format("by queries.interval={}", recipe.queries.interval),
                     recipe.schedule.latency)});
    story.steps.push_back(
        {"answers", fmt::format("{} hidden in a row; queries.hide_after={}",
                                state_->book.hidden_run(group), recipe.queries.hide_after)});
    return story;
  }

  State* state_;
};

}  // namespace

std::unique_ptr<Account> make_account(State& state) {
  return std::make_unique<QueryAccount>(state);
}

}  // namespace cull::queries
