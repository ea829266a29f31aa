#include "libcull/report/html/report_page.h"

#include <algorithm>

#include "libcull/analysis/pop_follower.h"
#include "libcull/report/html/assets.h"
#include "libcull/report/html/budget.h"
#include "libcull/report/html/pyramid_data.h"
#include "libcull/report/html/sections.h"
#include "libcull/report/html/timeline_data.h"
#include "libcull/report/pictures/embedded_image.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/png.h"
#include "libcull/report/result_json.h"

namespace cull {
namespace {

constexpr size_t kPopsInFragment = 3;

void add_to_gallery(html::Gallery& gallery, const pictures::PicturedPop& pictured, size_t bytes) {
  gallery[{pictured.recipe_index, pictured.rank}] = {
      pictures::jpeg_uri_within(pictured.overview, bytes / 2),
      pictures::sharp_uri_within(pictured.close_up, bytes / 4),
      pictures::sharp_uri_within(pictured.restored, bytes / 4), pictured.magnification};
}

/// With no `<`, nothing in it can end the script element that holds it.
std::string script_json(const Json& json) {
  std::string text;
  for (const char letter : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    letter == '<' ? text += "\\u003c" : text += letter;
  }
  return text;
}

}  // namespace

struct ReportPage::Parts {
  size_t recipe_count;
  int64_t middle_frame;
  html::TimelineData timeline;
  std::vector<Json> pyramids;  ///< By recipe.
  html::Gallery gallery;
};

ReportPage::ReportPage(const Job& job)
    : parts_(new Parts{job.recipes().size(), pictures::middle_of(job.range()),
                       html::TimelineData(job),
                       std::vector<Json>(std::min(job.recipes().size(), html::kMostRecipes))}) {}

ReportPage::~ReportPage() = default;

void ReportPage::on_judged(const JudgedView& judged) {
  parts_->timeline.follow(judged);
  std::vector<Json>& pyramids = parts_->pyramids;
  if (judged.frame.frame >= parts_->middle_frame && judged.recipe_index < pyramids.size() &&
      pyramids[judged.recipe_index].is_null()) {
    pyramids[judged.recipe_index] =
        html::pyramid_json(judged, html::kPyramidBytes / pyramids.size());
  }
}

void ReportPage::add(const pictures::PicturedPop& pictured) {
  const size_t most = parts_->pyramids.size() * pops_pictured(0, parts_->recipe_count);
  add_to_gallery(parts_->gallery, pictured, html::kPopPictureBytes / most);
}

std::string ReportPage::html(std::string_view result_json) {
  const Synopsis synopsis = synopsis_of(result_json);
  const size_t listed = std::max<size_t>(html::kMostListedPops / synopsis.recipes.size(), 1);
  Json data{{"timeline", parts_->timeline.json()},
            {"ramp", html::ramp_json()},
            {"sampleNoun", synopsis.sample_noun},
            {"itemNoun", synopsis.item_noun}};
  for (size_t index = 0; index < parts_->pyramids.size(); ++index) {
    const RecipeSynopsis& recipe = synopsis.recipes[index];
    Json pops = Json::array();
    for (size_t rank = 0; rank < std::min(recipe.pops.size(), listed); ++rank) {
      const PopLine& pop = recipe.pops[rank];
      pops.push_back({pop.first_frame, pop.first_frame + pop.frames - 1, pop.fails});
    }
    // Only if every pop that fails is listed are all other losses known to be accepted.
    const bool marks_accepted =
        recipe.failing_pops < recipe.pop_count && recipe.failing_pops <= pops.size();
    data["recipes"].push_back({{"name", recipe.name},
                               {"pops", std::move(pops)},
                               {"marksAccepted", marks_accepted},
                               {"pyramid", parts_->pyramids[index]}});
  }
  const std::string title = fmt::format("{} {}: {}", synopsis.passed ? "PASS" : "FAIL",
                                        synopsis.scene, synopsis.headline);
  return fmt::format(
      fmt::runtime(assets::page_html), fmt::arg("title", html::title_element(title)),
      fmt::arg("result_css", assets::result_css), fmt::arg("page_css", assets::page_css),
      fmt::arg("verdict", html::verdict_section(synopsis)),
      fmt::arg("comparison", html::comparison_section(synopsis)),
      fmt::arg("false_culls", html::false_cull_section(synopsis, parts_->gallery, listed)),
      fmt::arg("ladder", html::ladder_section(synopsis)),
      fmt::arg("counts", html::counts_section(synopsis)), fmt::arg("data", script_json(data)),
      fmt::arg("timeline_js", assets::timeline_js), fmt::arg("pyramid_js", assets::pyramid_js));
}

std::string result_fragment(std::string_view result_json) {
  const Synopsis synopsis = synopsis_of(result_json);
  return fmt::format(R"(<div class="cullcheck"><style>{}</style>{}{}<h2>False culls</h2>{}</div>)",
                     assets::result_css, html::verdict_section(synopsis),
                     html::comparison_section(synopsis),
                     html::false_cull_section(synopsis, {}, kPopsInFragment));
}

}  // namespace cull
