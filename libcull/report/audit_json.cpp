#include "libcull/report/audit_report.h"
#include "libcull/report/json_text.h"

namespace cull {
namespace {

Json names_json(const CapturedObjects& objects, const std::vector<uint32_t>& listed) {
  Json::array_t names;
  names.reserve(listed.size());
  for (const uint32_t object : listed) names.emplace_back(objects.name_of(object));
  return names;
}

Json comparison_json(const Showing& showing) {
  return {{"pixel", {showing.witness.x, showing.witness.y}},
          {"sample", showing.witness.sample},
          {"distance", showing.distance},
          {"depth_distance", showing.depth_distance}};
}

Json near_texels_json(const std::vector<audits::NearTexel>& texels) {
  constexpr size_t kMostListed = 100'000;
  Json list = Json::array();
  for (const audits::NearTexel& texel :
       std::span(texels).first(std::min(texels.size(), kMostListed))) {
    list.push_back({{"level", texel.level},
                    {"texel", {texel.x, texel.y}},
                    {"value", texel.value},
                    {"distance", texel.distance},
                    {"pixel", {texel.pixel_x, texel.pixel_y}},
                    {"pixel_distance", texel.pixel_distance}});
  }
  return list;
}

Json hints_json(const std::vector<audits::Hint>& hints) {
  Json list = Json::array();
  for (const audits::Hint& hint : hints) list.push_back({{"code", hint.code}, {"text", hint.text}});
  return list;
}

}  // namespace

std::string audit_json(const Audit& audit, const AuditResult& result) {
  const Capture& capture = audit.capture();
  Json json{{"format", kAuditFormat},
            {"capture", capture.source},
            {"passed", result.passes()},
            {"size", {capture.viewport().width, capture.viewport().height}},
            {"tolerance", result.tolerance},
            {"objects", capture.objects.bounds.size()},
            {"in_view", result.in_view},
            {"drawn", result.drawn},
            {"occluded", result.occluded},
            {"hints", hints_json(result.hints)},
            {"worst", Json::array()},
            {"near_texel_count", result.near_texels.size()},
            {"near_texels", nullptr},
            {"unjustified", nullptr},
            {"marginal", nullptr},
            {"missed", nullptr}};
  // Filled in place, since adding a key can copy all the values before it.
  for (const Showing& showing : result.worst) {
    Json entry{{"object", showing.object},
               {"name", capture.objects.name_of(showing.object)},
               {"pixels", showing.samples}};
    entry.update(comparison_json(showing));
    json["worst"].push_back(std::move(entry));
  }
  json["near_texels"] = near_texels_json(result.near_texels);
  json["unjustified"] = names_json(capture.objects, result.unjustified);
  json["marginal"] = names_json(capture.objects, result.marginal);
  json["missed"] = names_json(capture.objects, result.missed);
  return json_text(json);
}

std::string bound_json(const Audit& audit, const BoundExplanation& story,
                       const std::filesystem::path& picture) {
  const audits::PixelRect& rect = story.rect;
  return json_text(
      {{"format", kAuditFormat},
       {"capture", audit.capture().source},
       {"object", story.object},
       {"name", audit.capture().objects.name_of(story.object)},
       {"drawn", story.is_drawn},
       {"judgement", judgement_word(story)},
       {"tolerance", audit.tolerance()},
       {"covered", story.covered},
       {"pixels", story.showing},
       {"rect", rect.empty() ? Json() : Json{rect.left, rect.top, rect.right, rect.bottom}},
       {"closest", story.closest ? comparison_json(*story.closest) : Json()},
       {"near_texels", near_texels_json(story.near_texels)},
       {"hints", hints_json(story.hints)},
       {"picture", picture.empty() ? Json() : Json(picture.string())}});
}

}  // namespace cull
