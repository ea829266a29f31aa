#include "libcull/analysis/verdicts/verdicts.h"

#include <algorithm>

#include "libcull/analysis/verdicts/verdict_table.h"
#include "libcull/io/csv_table.h"
#include "libcull/methods/function_recipe.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

const VerdictRows* rows_for(const VerdictTable& table, int64_t frame, const View& view) {
  const auto found = table.views.find({frame, table.names_views ? view.name : ""});
  return found == table.views.end() ? nullptr : &found->second;
}

std::string numbering_advice(const VerdictTable& table) {
  const int64_t first = table.views.begin()->first.first;
  return first == 0 ? "" : fmt::format(". Frames count from 0, and the file starts at {}", first);
}

void check_rows_have_views(const VerdictTable& table, const Timeline& timeline) {
  for (const auto& [key, rows] : table.views) {
    const auto& [frame, name] = key;
    if (frame >= timeline.frame_count()) {
      throw InputError("line {}: frame {} is past the path's frames, 0..{}{}", rows.first_line,
                       frame, timeline.frame_count() - 1, numbering_advice(table));
    }
    const std::vector<View> views = timeline.at(frame).views;
    if (!table.names_views && views.size() > 1) {
      throw InputError("line {}: frame {} has {} views; add a column 'view' that says which",
                       rows.first_line, frame, views.size());
    }
    if (table.names_views && !std::ranges::contains(views, name, &View::name)) {
      throw InputError("line {}: frame {} of the path has no view {}; its first is {}",
                       rows.first_line, frame, quoted_cell(name), quoted_cell(views.front().name));
    }
  }
}

void check_views_have_rows(const VerdictTable& table, const Timeline& timeline, FrameRange range) {
  for (int64_t frame = range.first; frame <= range.last; ++frame) {
    for (const View& view : timeline.at(frame).views) {
      if (rows_for(table, frame, view) != nullptr) continue;
      throw InputError(
          "frame {}{} has no rows. If nothing was drawn, give it one row without an object; to "
          "leave it out, use --range{}",
          frame, view.name.empty() ? "" : ", view " + quoted_cell(view.name) + ",",
          frame == 0 ? numbering_advice(table) : "");
    }
  }
}

/// The engine chooses levels of detail by its own rule, so whichever level it drew stands for the
/// one that the frame holds.
class DetailStandIns {
 public:
  explicit DetailStandIns(const Scene& scene) : objects_by_group_(scene.detail_groups.size()) {
    std::map<uint32_t, uint32_t> groups_by_node;
    for (uint32_t group = 0; group < scene.detail_groups.size(); ++group) {
      for (const DetailLevel& level : scene.detail_groups[group])
        groups_by_node[level.node] = group;
    }
    for (uint32_t object = 0; object < scene.objects.size() && !groups_by_node.empty(); ++object) {
      std::optional<uint32_t> node = scene.objects[object].node;
      while (node && !groups_by_node.contains(*node)) node = scene.nodes[*node].parent;
      if (node) objects_by_group_[groups_by_node.at(*node)].push_back(object);
    }
  }

  [[nodiscard]] ItemSet set_of(const std::vector<uint32_t>& listed, const FrameView& frame) const {
    const Items& items = frame.items;
    ItemSet set(items.count());
    for (const uint32_t item : listed) set.insert(item);
    for (const std::vector<uint32_t>& objects : objects_by_group_) {
      std::vector<uint32_t> group;
      bool lists_another_level = false;
      for (const uint32_t object : objects) {
        for (uint32_t item = items.first_of(object); item < items.end_of(object); ++item) {
          group.push_back(item);
          lists_another_level |= set.contains(item) && !frame.pose.is_present(object);
        }
      }
      if (!lists_another_level) continue;
      for (const uint32_t item : group) set.insert(item);
    }
    return set;
  }

 private:
  std::vector<std::vector<uint32_t>> objects_by_group_;
};

}  // namespace

Recipe read_verdicts(const std::filesystem::path& file, const Scene& scene,
                     const Timeline& timeline, FrameRange range) {
  VerdictTable table;
  naming_errors([&] { return file.string(); },
                [&] {
                  table = parse_verdict_table(read_csv_text(file), scene);
                  if (table.views.empty()) throw InputError("there are no rows below the header");
                  check_rows_have_views(table, timeline);
                  check_views_have_rows(table, timeline, range);
                });
  return function_recipe("verdicts", [table = std::move(table),
                                      stand_ins = DetailStandIns(scene)](const FrameView& frame) {
    // Frames before the range are replayed, but not judged.
    const VerdictRows* rows = rows_for(table, frame.frame, frame.view);
    if (rows == nullptr) return Selection{ItemSet(frame.items.count())};
    return Selection{stand_ins.set_of(rows->drawn, frame), stand_ins.set_of(rows->dropped, frame)};
  });
}

}  // namespace cull
