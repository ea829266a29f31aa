#include "libcull/analysis/explain/question.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "libcull/analysis/standing.h"
#include "libcull/io/whole_number.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

template <class Matches>
std::vector<uint32_t> objects_named(const Scene& scene, const Matches& matches) {
  std::vector<uint32_t> objects;
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    if (matches(scene.name_of(object))) objects.push_back(object);
  }
  return objects;
}

std::string candidate_list(const Scene& scene, const std::vector<uint32_t>& objects) {
  constexpr size_t kMostCandidates = 8;
  std::vector<std::string> entries;
  for (size_t i = 0; i < std::min(objects.size(), kMostCandidates); ++i) {
    const Object& object = scene.objects[objects[i]];
    entries.push_back(fmt::format("{} '{}' (node {}, primitive {}, instance {})", objects[i],
                                  scene.name_of(objects[i]), object.node, object.primitive,
                                  object.instance));
  }
  if (objects.size() > entries.size()) {
    entries.push_back(fmt::format("and {} more", objects.size() - entries.size()));
  }
  return fmt::format("{}", fmt::join(entries, ", "));
}

std::vector<uint32_t> objects_named_like(const Scene& scene, const std::string& name) {
  const std::string plain = plain_name(name);
  std::vector<uint32_t> similar = objects_named(
      scene, [&](const std::string& candidate) { return plain_name(candidate).contains(plain); });
  if (!similar.empty()) return similar;
  std::vector<std::string_view> names;
  names.reserve(scene.objects.size());
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    names.emplace_back(scene.name_of(object));
  }
  const std::string_view nearest = nearest_name(name, names);
  return objects_named(scene, [&](const std::string& candidate) { return candidate == nearest; });
}

View view_asked_for(const Job& job, const Question& question) {
  const FrameRange range = job.range();
  if (question.frame < range.first || question.frame > range.last) {
    throw InputError("frame {} is not among the run's frames, {}..{}", question.frame, range.first,
                     range.last);
  }
  const std::vector<View> views = job.timeline().at(question.frame).views;
  const auto found = std::ranges::find(views, question.view.value_or(""), &View::name);
  if (found != views.end()) return *found;
  if (!question.view) return views.front();
  std::vector<std::string> names;
  names.reserve(views.size());
  for (const View& view : views) names.push_back("'" + view.name + "'");
  throw InputError("frame {} has no view '{}'; it has {}", question.frame, *question.view,
                   fmt::join(names, ", "));
}

}  // namespace

Pixel parse_pixel(std::string_view text) {
  const size_t comma = text.find(',');
  const auto x = whole_number(text.substr(0, comma));
  const auto y =
      comma == std::string_view::npos ? std::nullopt : whole_number(text.substr(comma + 1));
  if (!x || !y) throw InputError("the pixel '{}' is not X,Y, such as 640,360", text);
  return {*x, *y};
}

uint32_t find_object(const Scene& scene, const std::string& id_or_name) {
  const std::optional<int64_t> id = whole_number(id_or_name);
  if (id && *id >= 0 && *id < std::ssize(scene.objects)) return *id;
  const std::vector<uint32_t> named =
      objects_named(scene, [&](const std::string& name) { return name == id_or_name; });
  if (named.size() == 1) return named.front();
  if (!named.empty()) {
    throw InputError("{} objects are named '{}'; choose one by its id: {}", named.size(),
                     id_or_name, candidate_list(scene, named));
  }
  if (id) throw InputError("there is no object {}; ids are 0..{}", *id, scene.objects.size() - 1);
  throw InputError("no object is named '{}'; the closest: {}", id_or_name,
                   candidate_list(scene, objects_named_like(scene, id_or_name)));
}

Subject::Subject(const Job& job, const Items& items, const Question& question)
    : pixel_(question.pixel), end_item_(items.count()) {
  if (question.object.has_value() == question.pixel.has_value()) {
    throw InputError("say what to explain: either an object (--object) or a pixel (--pixel)");
  }
  const View view = view_asked_for(job, question);
  view_ = view.name;
  if (pixel_) {
    const auto [x, y] = *pixel_;
    if (question.cluster) throw InputError("a cluster can be chosen only with an object");
    if (x < 0 || y < 0 || x >= view.size.width || y >= view.size.height) {
      throw InputError("pixel {},{} is outside the view, which is {}x{}", x, y, view.size.width,
                       view.size.height);
    }
    return;
  }
  const uint32_t object = find_object(job.scene(), *question.object);
  first_item_ = items.first_of(object);
  end_item_ = items.end_of(object);
  if (!question.cluster) return;
  if (*question.cluster < 0 || *question.cluster >= end_item_ - first_item_) {
    throw InputError("object {} has no cluster {}; its clusters are 0..{}{}", object,
                     *question.cluster, end_item_ - first_item_ - 1,
                     job.options().unit == Unit::object ? " (--unit cluster splits objects)" : "");
  }
  first_item_ += *question.cluster;
  end_item_ = first_item_ + 1;
}

std::vector<uint32_t> Subject::items_at_pixel(const JudgedView& judged) const {
  if (!pixel_) return {};
  const auto x = static_cast<uint16_t>(pixel_->x);
  const auto y = static_cast<uint16_t>(pixel_->y);
  std::vector<uint32_t> items;
  const auto add = [&](uint32_t item) {
    if (item != kNoItem && !std::ranges::contains(items, item)) items.push_back(item);
  };
  for (const FalseCull& false_cull : judged.judgement.false_culls) {
    const auto lost = std::ranges::lower_bound(false_cull.lost, SamplePlace{x, y, 0});
    if (lost != false_cull.lost.end() && lost->x == x && lost->y == y) add(false_cull.item);
  }
  const int samples = judged.frame.view.samples;
  for (int sample = 0; sample < samples; ++sample) add(judged.truth.opaque_at(x, y, sample));
  for (int sample = 0; sample < samples; ++sample) {
    std::ranges::for_each(judged.truth.blended_at(x, y, sample), add);
  }
  return items;
}

uint32_t Subject::choose_item(const JudgedView& judged) const {
  if (pixel_) {
    const std::vector<uint32_t> items = items_at_pixel(judged);
    if (!items.empty()) return items.front();
    throw InputError("nothing shows at pixel {},{} in frame {}", pixel_->x, pixel_->y,
                     judged.frame.frame);
  }
  const auto interest = [&](uint32_t item) {
    const Standing standing = item_standing(judged, item);
    return std::tuple(standing.lost_pixels, standing.pixels, standing.missed_cause.has_value(),
                      standing.in_frustum);
  };
  uint32_t chosen = first_item_;
  for (uint32_t item = first_item_ + 1; item < end_item_; ++item) {
    if (interest(item) > interest(chosen)) chosen = item;
  }
  return chosen;
}

}  // namespace cull
