#include <list>
#include <set>

#include "libcull/io/deferred_signals.h"
#include "libcull/io/output_file.h"
#include "libcull/report/audit_report.h"
#include "libcull/report/pictures/audit_figures.h"
#include "libcull/report/pictures/png.h"

namespace cull {

void write_audit(const Audit& audit, const AuditResult& result,
                 const std::filesystem::path& folder) {
  std::list<OutputFile> files;
  files.emplace_back(folder / "audit.json").write(audit_json(audit, result));
  const pictures::AuditFigures figures(audit);
  std::set<std::string> written;
  const auto add = [&](const std::string& name, const pictures::Figure& figure) {
    files.emplace_back(folder / name)
        .write(pictures::stamped(pictures::encode_png(figure.render()), name));
    written.insert(name);
  };
  add("audit.png", figures.overview(result));
  if (!result.near_texels.empty()) add("audit.pyramid.png", figures.pyramid(result.near_texels));
  constexpr size_t kMostPictured = 5;
  for (size_t i = 0; i < std::min(result.worst.size(), kMostPictured); ++i) {
    const Question question{.object = fmt::format("#{}", result.worst[i].object)};
    add(fmt::format("audit.unjustified-{}.png", i + 1), figures.bound(audit.explain(question)));
  }
  for (OutputFile& file : files) file.finish();
  const DeferredSignals deferred;
  for (OutputFile& file : files) file.commit();
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with("audit.") && !written.contains(name) &&
        pictures::has_intact_stamp(entry.path())) {
      std::filesystem::remove(entry.path());
    }
  }
}

std::filesystem::path write_bound_picture(const Audit& audit, const BoundExplanation& story,
                                          const std::filesystem::path& folder) {
  std::filesystem::path file = folder / fmt::format("explain.object-{}.png", story.object);
  write_file(file, pictures::encode_png(pictures::AuditFigures(audit).bound(story).render()));
  return file;
}

}  // namespace cull
