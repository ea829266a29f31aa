#include "libcull/report/pictures/run_pictures.h"

#include <fmt/format.h>

#include "libcull/report/labels.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/png.h"
#include "libcull/report/summary_text.h"

namespace cull::pictures {
namespace {

/// Each picture holds a file open until the run ends, and a process may have only 1,024.
constexpr size_t kMostSets = 64;

}  // namespace

RunPictures::RunPictures(const Job& job, std::filesystem::path folder, std::list<OutputFile>& files)
    : job_(&job), folder_(std::move(folder)), files_(&files) {}

void RunPictures::on_judged(const JudgedView& judged) {
  const int64_t middle = middle_of(job_->range());
  if (judged.frame.frame != middle || views_pictured_++ >= kMostSets) return;

  std::string stem = recipe_stems_.of(judged.recipe.name);
  if (!judged.frame.view.name.empty()) stem += "." + view_stems_.of(judged.frame.view.name);
  NamedFigures figures = frame_figures(judged, job_->options().timeline.up);
  for (auto& [name, figure] : figures) {
    name = fmt::format("{}.{}.png", stem, name);
    figure.notes.insert(figure.notes.begin(),
                        setting_note(job_->options(), judged.recipe, judged.frame.view, middle));
  }
  write(figures);
}

void RunPictures::add(const PicturedPop& pictured) {
  if (pictured.rank >= pops_listed(job_->recipes().size())) return;
  const std::string& stem = recipe_stems_.of(job_->recipes()[pictured.recipe_index].name);
  write({{fmt::format("{}.false-cull-{}.png", stem, pictured.rank + 1),
          loss_figure(*job_, pictured)}});
}

void RunPictures::write(const NamedFigures& figures) {
  std::vector<std::string> pngs(figures.size());
  parallel_for(std::ssize(figures), 1, [&](int64_t i) {
    pngs[i] = stamped(encode_png(figures[i].second.render()), figures[i].first);
  });
  for (size_t i = 0; i < figures.size(); ++i) {
    files_->emplace_back(folder_ / figures[i].first).write(pngs[i]);
    written_.insert(figures[i].first);
  }
}

void RunPictures::remove_stale() const {
  std::vector<std::filesystem::path> stale;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".png" || written_.contains(path.filename().string())) continue;
    if (has_intact_stamp(path)) stale.push_back(path);
  }
  for (const std::filesystem::path& path : stale) std::filesystem::remove(path);
}

}  // namespace cull::pictures
