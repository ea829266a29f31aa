#include <algorithm>

#include "libcull/methods/recipe/setting.h"
#include "libcull/report/explain_report.h"
#include "libcull/report/explain_words.h"
#include "libcull/report/json_text.h"

namespace cull {
namespace {

constexpr size_t kLongestJsonList = 64;

/// JSON has no infinity, so the sky's distance is written as null.
Json depth_json(const StoredDepth& depth) {
  return {{"value", depth.value}, {"distance", depth.distance}};
}

Json texel_json(const Texel& texel) {
  Json json{{"level", texel.level}, {"x", texel.x}, {"y", texel.y}};
  json.update(depth_json(texel.depth));
  json["hides"] = texel.hides;
  return json;
}

Json texels_json(const TestSteps& test, TexelUse use) {
  const TestSteps::Listing listing = test.list(use, kLongestJsonList);
  Json texels = Json::array();
  for (const Texel& texel : listing.farthest) texels.push_back(texel_json(texel));
  return {{"count", listing.count}, {"farthest", texels}};
}

Json culprit_json(const Culprit& culprit) {
  constexpr const char* kKinds[] = {"not-read", "blended", "lost-depth", "over-witness"};
  Json json{{"kind", kKinds[static_cast<int>(culprit.kind)]}, {"texel", texel_json(culprit.texel)}};
  if (culprit.kind == Culprit::Kind::lost_depth)
    json["should_hold"] = depth_json(culprit.should_hold);
  if (culprit.source) {
    json["source"] = texel_json(*culprit.source);
    json["source_left_out"] = culprit.source_left_out;
  }
  return json;
}

Json test_json(const TestSteps& test, bool decided) {
  const kernels::Trace& trace = test.trace;
  Json looks = Json::array();
  for (const Look& look : test.looks) {
    looks.push_back({{"level", look.level},
                     {"fetches", look.texels},
                     {"farthest", look.farthest ? depth_json(*look.farthest) : Json()}});
  }
  const std::optional<StoredDepth>& farthest = test.looks.back().farthest;
  return {{"decided", decided},
          {"verdict", name_of(static_cast<Verdict>(trace.verdict))},
          {"projection", {trace.left, trace.top, trace.right, trace.bottom}},
          {"rectangle", {trace.first_column, trace.first_row, trace.last_column, trace.last_row}},
          {"camera", test.is_aligned ? "current" : "earlier"},
          {"level", test.level()},
          {"level_size", {test.level_size.width, test.level_size.height}},
          {"looks", looks},
          {"read", texels_json(test, TexelUse::read)},
          {"maybe_read", texels_json(test, TexelUse::unknown)},
          {"missed", texels_json(test, TexelUse::missed)},
          {"encoding", find_setting("depth.encoding").text(test.recipe)},
          {"nearest_distance", trace.nearest_distance},
          {"depth", depth_json(test.item_depth())},
          {"farthest", farthest ? depth_json(*farthest) : Json()},
          {"margin", farthest ? Json(test.item_depth().distance - farthest->distance) : Json()},
          {"culprit", test.culprit ? culprit_json(*test.culprit) : Json()}};
}

Json story_json(const Story& story) {
  constexpr const char* kKinds[] = {"plain", "passed", "blocked"};
  Json steps = Json::array();
  for (const Story::Step& step : story.steps) {
    steps.push_back({{"label", step.label},
                     {"text", step.text},
                     {"object", step.object ? Json(*step.object) : Json()}});
  }
  Json strokes = Json::array();
  for (const Story::Stroke& stroke : story.strokes) {
    Json points = Json::array();
    for (const Eigen::Vector3d& point : stroke.points) {
      points.push_back({point.x(), point.y(), point.z()});
    }
    strokes.push_back({{"kind", kKinds[static_cast<int>(stroke.kind)]},
                       {"legend", stroke.legend},
                       {"closed", stroke.is_closed},
                       {"points", points}});
  }
  return {{"steps", steps}, {"strokes", strokes}};
}

Json covers_json(const Scene& scene, const std::vector<Cover>& covers) {
  Json json = Json::array();
  for (size_t i = 0; i < std::min(covers.size(), kLongestJsonList); ++i) {
    json.push_back({{"object", covers[i].object},
                    {"name", scene.name_of(covers[i].object)},
                    {"pixels", covers[i].samples}});
  }
  return json;
}

Json standing_json(const Standing& standing) {
  Json cause;
  if (standing.false_cause) cause = name_of(*standing.false_cause);
  if (standing.missed_cause) cause = name_of(*standing.missed_cause);
  return {{"verdict", name_of(standing.verdict)},
          {"truth", standing.is_visible() ? "visible" : "hidden"},
          {"in_frustum", standing.in_frustum},
          {"pixels", standing.pixels},
          {"lost_pixels", standing.lost_pixels},
          {"cause", cause}};
}

Json item_json(const Scene& scene, const Items& items, uint32_t item) {
  const uint32_t object = items.object_of(item);
  return {{"object", object}, {"name", scene.name_of(object)}, {"cluster", items.cluster_of(item)}};
}

Json decision_json(const Scene& scene, const Items& items, const Explanation& explanation) {
  Json json{{"recipe", explanation.recipe.name}};
  json.update(item_json(scene, items, explanation.item));
  json["judgement"] = judgement_word(explanation);
  json.update(standing_json(explanation.standing));
  json["mend"] = mend_of(explanation.recipe, explanation.standing);
  json["witness"] =
      explanation.witness ? Json{explanation.witness->x, explanation.witness->y} : Json();
  json["bounds"] = nullptr;
  if (const std::optional<WorldBound>& bound = explanation.bound) {
    json["bounds"] = {{"shape", find_setting("bounds.shape").text(explanation.recipe)},
                      {"centre", {bound->centre.x(), bound->centre.y(), bound->centre.z()}}};
    if (explanation.recipe.bounds.shape >= BoundShape::sphere) {
      json["bounds"]["radius"] = bound->sizes.x() / 2;
    } else {
      json["bounds"]["size"] = {bound->sizes.x(), bound->sizes.y(), bound->sizes.z()};
    }
  }
  json["phase"] = explanation.phase_name();
  json["reason"] = explanation.ruling.reason;
  json["first_draw"] = explanation.is_first_draw;
  json["second_draw"] = explanation.is_second_draw;
  json["test"] =
      explanation.test ? test_json(*explanation.test, explanation.ruling.is_by_test) : Json();
  json.update(story_json(explanation.story.value_or(Story{})));
  json["hidden_by"] = covers_json(scene, explanation.occluders);
  json["covered_by"] = covers_json(scene, explanation.covered_by);
  json["also_at_pixel"] = Json::array();
  for (const uint32_t other : explanation.also_at_pixel) {
    json["also_at_pixel"].push_back(item_json(scene, items, other));
  }
  for (const NearbyFrame& nearby : explanation.nearby) {
    Json entry{{"frame", nearby.frame}, {"present", nearby.is_present}};
    entry.update(standing_json(nearby.standing));
    json["nearby"].push_back(entry);
  }
  return json;
}

}  // namespace

std::string explanation_json(const Job& job, std::span<const Explanation> explanations,
                             std::span<const std::filesystem::path> pictures) {
  const Items items(job.scene());
  const View& view = explanations.front().view;
  Json decisions = Json::array();
  for (size_t i = 0; i < explanations.size(); ++i) {
    decisions.push_back(decision_json(job.scene(), items, explanations[i]));
    decisions.back()["picture"] = pictures.empty() ? Json() : Json(pictures[i].string());
  }
  return json_text({{"format", Result::kFormat},
                    {"scene", job.options().scene},
                    {"frame", explanations.front().frame},
                    {"view", view.name},
                    {"size", {view.size.width, view.size.height}},
                    {"decisions", decisions}});
}

}  // namespace cull
