#include "datasets/faults/case_draft.h"

#include <algorithm>

#include "libcull/scene/make_view.h"

namespace cull::faults {

View CaseDraft::view() const {
  return make_view(shots.front(), timeline);
}

Prop& CaseDraft::add(std::string name, Mesh mesh, const Transform& transform) {
  return props.emplace_back(Prop{std::move(name), std::move(mesh), transform});
}

Prop& CaseDraft::add_card(std::string name, const PixelBox& pixels, double distance) {
  return add(std::move(name), card(view(), pixels, distance), camera_transform(view()));
}

void CaseDraft::add_wall(double distance, const std::vector<PixelBox>& holes) {
  add("wall", wall(view(), distance, holes), camera_transform(view()));
}

Shot& CaseDraft::add_frame() {
  Shot next = shots.back();
  next.time += 1;
  return shots.emplace_back(next);
}

FaultCase CaseDraft::with(FaultCase fault) const {
  const auto index_of = [&](const std::string& name) {
    return static_cast<uint32_t>(std::ranges::find(props, name, &Prop::name) - props.begin());
  };
  fault.scene = scene_of(props);
  fault.path = {{"", shots}};
  fault.timeline = timeline;
  fault.victim = index_of("victim");
  fault.control = index_of("control");
  return fault;
}

std::vector<FaultCase> fault_cases() {
  std::vector<FaultCase> cases;
  add_pyramid_cases(cases);
  add_bound_cases(cases);
  add_frame_cases(cases);
  return cases;
}

}  // namespace cull::faults
