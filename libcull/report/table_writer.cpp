#include "libcull/report/table_writer.h"

#include <fmt/compile.h>

#include "libcull/io/csv_writer.h"
#include "libcull/scene/rendered.h"

namespace cull {
namespace {

void append_row(std::string& rows, std::string_view prefix, const Scene& scene, uint32_t id,
                const Standing& standing) {
  const Object& object = scene.objects[id];
  fmt::format_to(std::back_inserter(rows), FMT_COMPILE("{},{},"), prefix, id);
  append_csv_text(rows, scene.name_of(id));
  fmt::format_to(std::back_inserter(rows), FMT_COMPILE(",{},{},{},{},{},{},{}"), object.node,
                 object.primitive, object.instance, standing.pixels,
                 standing.is_visible() ? "visible" : "hidden", name_of(standing.verdict),
                 cause_cell(standing));
}

}  // namespace

std::string_view cause_cell(const Standing& standing) {
  if (standing.false_cause) return name_of(*standing.false_cause);
  if (standing.missed_cause) return name_of(*standing.missed_cause);
  return standing.is_marginal ? "marginal" : "";
}

TableWriter::TableWriter(OutputFile& file, Unit rows) : file_(&file), rows_(rows) {
  file.write("recipe,frame,view,object,name,node,primitive,instance,pixels,truth,verdict,cause");
  file.write(rows == Unit::cluster ? ",cluster,triangles\n" : "\n");
}

void TableWriter::on_judged(const JudgedView& judged) {
  const FrameView& frame = judged.frame;
  std::string prefix;
  append_csv_text(prefix, judged.recipe.name);
  prefix += fmt::format(",{},", frame.frame);
  append_csv_text(prefix, frame.view.name);

  constexpr size_t kBytesAWrite = 1 << 16;
  std::string rows;
  for (uint32_t object = 0; object < frame.scene().objects.size(); ++object) {
    if (!is_rendered(frame.pose, object)) continue;
    if (rows_ == Unit::object) {
      append_row(rows, prefix, frame.scene(), object, object_standing(judged, object));
      rows += '\n';
    } else {
      for (uint32_t item = frame.items.first_of(object); item < frame.items.end_of(object);
           ++item) {
        append_row(rows, prefix, frame.scene(), object, item_standing(judged, item));
        rows +=
            fmt::format(",{},{}\n", frame.items.cluster_of(item), frame.items.triangle_count(item));
      }
    }
    if (rows.size() < kBytesAWrite) continue;
    file_->write(rows);
    rows.clear();
  }
  file_->write(rows);
}

}  // namespace cull
