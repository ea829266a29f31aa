#include "python/bindings/table_columns.h"

#include <algorithm>

#include "libcull/analysis/standing.h"
#include "libcull/report/table_writer.h"
#include "libcull/scene/rendered.h"
#include "python/bindings/arrays.h"

namespace cull::python {

uint32_t TableColumns::Words::index_of(std::string_view word) {
  const size_t index = std::ranges::find(words, word) - words.begin();
  if (index == words.size()) words.emplace_back(word);
  return index;
}

py::tuple TableColumns::Words::take() {
  py::list texts;
  for (const std::string& word : words) texts.append(text(word));
  return py::make_tuple(texts, to_array(std::move(indices)));
}

void TableColumns::on_judged(const JudgedView& judged) {
  const FrameView& frame = judged.frame;
  for (uint32_t id = 0; id < frame.scene().objects.size(); ++id) {
    if (!is_rendered(frame.pose, id)) continue;
    const Object& object = frame.scene().objects[id];
    const Standing standing = object_standing(judged, id);
    objects_.push_back(id);
    nodes_.push_back(object.node);
    primitives_.push_back(object.primitive);
    instances_.push_back(object.instance);
    pixels_.push_back(standing.pixels);
    truths_.add(standing.is_visible() ? "visible" : "hidden");
    verdicts_.add(name_of(standing.verdict));
    causes_.add(cause_cell(standing));
  }
  recipes_.indices.resize(objects_.size(), recipes_.index_of(judged.recipe.name));
  views_.indices.resize(objects_.size(), views_.index_of(frame.view.name));
  frames_.resize(objects_.size(), frame.frame);
}

py::dict TableColumns::take() {
  py::dict columns;
  columns["recipe"] = recipes_.take();
  columns["frame"] = to_array(std::move(frames_));
  columns["view"] = views_.take();
  columns["object"] = to_array(std::move(objects_));
  columns["node"] = to_array(std::move(nodes_));
  columns["primitive"] = to_array(std::move(primitives_));
  columns["instance"] = to_array(std::move(instances_));
  columns["pixels"] = to_array(std::move(pixels_));
  columns["truth"] = truths_.take();
  columns["verdict"] = verdicts_.take();
  columns["cause"] = causes_.take();
  return columns;
}

}  // namespace cull::python
