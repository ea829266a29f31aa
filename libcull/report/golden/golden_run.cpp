#include <algorithm>

#include "libcull/analysis/golden/golden_cases.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/report/golden/golden_mismatch.h"
#include "libcull/report/golden/golden_report.h"
#include "libcull/report/text.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

std::vector<std::string> mismatch_details(const Scene& scene, const GoldenComparison& comparison,
                                          const GoldenMismatch& mismatch) {
  std::vector<std::string> lines{
      fmt::format("in {} of {}, first in {}", grouped(comparison.differing_views),
                  counted(comparison.views, "view"), mismatch_place(mismatch))};
  if (!mismatch.misalignment.empty()) {
    lines.front() += ": " + printable(mismatch.misalignment);
    return lines;
  }
  for (const LayerChange& change : mismatch.changes) lines.push_back(change_text(scene, change));
  return lines;
}

void keep_named_cases(const std::vector<std::string>& wanted, GoldenFolder& folder) {
  std::vector<std::string_view> names;
  names.reserve(folder.cases.size());
  for (const GoldenCase& known : folder.cases) names.emplace_back(known.name);
  for (const std::string& name : wanted) {
    if (std::ranges::contains(names, name)) continue;
    throw InputError("there is no case '{}'; did you mean '{}'?", name, nearest_name(name, names));
  }
  std::erase_if(folder.cases, [&](const GoldenCase& known) {
    return !std::ranges::contains(wanted, known.name);
  });
  folder.stale.clear();
}

}  // namespace

GoldenReport run_golden_case(GoldenAction action, const Job& job,
                             const std::filesystem::path& golden,
                             const std::filesystem::path& picture_folder,
                             std::span<Observer* const> observers) {
  const bool accepts = action == GoldenAction::accept;
  const GoldenComparison comparison =
      accepts ? accept_golden(job, golden, observers) : check_golden(job, golden, observers);
  GoldenReport report{golden.stem().string(), golden};
  remove_mismatch_pictures(picture_folder);
  if (comparison.is_missing) {
    report.status = accepts ? GoldenStatus::created : GoldenStatus::missing;
  } else if (const std::optional<GoldenMismatch>& mismatch = comparison.mismatch) {
    report.status = accepts ? GoldenStatus::updated : GoldenStatus::differs;
    report.details = mismatch_details(job.scene(), comparison, *mismatch);
    if (!accepts) report.pictures = write_mismatch_pictures(job.scene(), *mismatch, picture_folder);
  }
  return report;
}

std::vector<GoldenReport> run_golden_folder(const GoldenOptions& options,
                                            std::span<Observer* const> observers) {
  GoldenFolder folder = read_golden_folder(options.folder);
  if (!options.cases.empty()) keep_named_cases(options.cases, folder);
  std::vector<GoldenReport> reports;
  for (GoldenCase& each : folder.cases) {
    each.job.backend = options.backend;
    each.job.device = options.device;
    reports.push_back(naming_errors([&] { return each.file.string(); },
                                    [&] {
                                      return run_golden_case(options.action, Job(each.job),
                                                             each.golden(), options.out / each.name,
                                                             observers);
                                    }));
    reports.back().name = each.name;
  }
  const bool accepts = options.action == GoldenAction::accept;
  for (const std::filesystem::path& golden : folder.stale) {
    if (accepts) std::filesystem::remove(golden);
    reports.push_back({golden.lexically_relative(options.folder).replace_extension().string(),
                       golden, accepts ? GoldenStatus::removed : GoldenStatus::stale});
  }
  return reports;
}

}  // namespace cull
