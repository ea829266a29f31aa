// A few rays from the eye: does any reach its point, or one of the items asked about?
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libcull/methods/queries/question.h"
#include "libcull/rays/ray_scene.h"
#include "libcull/scene/rendered.h"

namespace cull::queries {
namespace {

/// Points spread evenly over the unit cube (Roberts's R3 sequence).
Eigen::Array3d spread_point(int64_t index) {
  const Eigen::Array3d steps(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  const Eigen::Array3d point = 0.5 + steps * static_cast<double>(index);
  return point - point.floor();
}

/// The centre, the eight corners, the middles of the six faces, and then points within.
Eigen::Vector3d point_of_box(const OrientedBox& box, int64_t index) {
  Eigen::Vector3d place = 2 * spread_point(index) - 1;
  if (index >= 1 && index < 9)
    place << (index & 1 ? 1 : -1), (index & 2 ? 1 : -1), (index & 4 ? 1 : -1);
  if (index >= 9 && index < 15) place = Eigen::Vector3d::Unit(index % 3) * (index < 12 ? 1 : -1);
  return box.centre + box.half_axes * place;
}

/// The middle of one triangle of one member.
Eigen::Vector3d point_of_surface(const FrameView& frame, const Question& question, int64_t index) {
  const auto share_of = [](double share, size_t count) {
    return static_cast<size_t>(share * static_cast<double>(count));
  };
  const Eigen::Array3d shares = spread_point(index);
  const uint32_t item = question.members[share_of(shares.x(), question.members.size())];
  const uint32_t object = frame.items.object_of(item);
  if (!is_rendered(frame.pose, object)) return question.box.centre;
  const Shape& shape = frame.pose.shape(object);
  const size_t triangle = shape.mesh->cluster_starts[frame.items.cluster_of(item)] +
                          share_of(shares.y(), frame.items.triangle_count(item));
  Eigen::Vector3d middle = Eigen::Vector3d::Zero();
  for (const uint32_t vertex : shape.mesh->triangles[triangle]) {
    middle += shape.positions[vertex].cast<double>() / 3;
  }
  return frame.offset_of(object) + frame.pose.transform(object).linear() * middle;
}

/// From the camera to a point relative to the eye, which it reaches at 1.
Ray ray_to(const View& view, const Eigen::Vector3d& point) {
  constexpr double kShortOfPoint = 1 - 1e-4;  // A corner may lie in the floor that it stands on.
  const Eigen::Vector3d forward = -view.axes.col(2);
  const double ahead = forward.dot(point);
  const Eigen::Vector3d direction = view.orthographic ? Eigen::Vector3d(forward * ahead) : point;
  const double near = ahead > 0 ? std::min(view.near / ahead, kShortOfPoint) : 0;
  return {view.eye + (point - direction), direction, near, kShortOfPoint};
}

class RayAsker final : public Asker {
 public:
  explicit RayAsker(const RaySettings& settings) : settings_(settings) {}

  void prepare(const FrameView& frame) override {
    if (pose_ == &frame.pose) return;
    pose_ = &frame.pose;
    rays_.emplace(frame.pose);
    follow(frame);
  }

  WorkCounts look(const FrameView& frame, const ItemSet& /*drawn*/) override {
    follow(frame);
    return {};
  }

  void look_back(Hindsight& hindsight) override { follow(hindsight.frame()); }

  bool sees(const FrameView& frame, const Question& question, WorkCounts& work) const override {
    for (int index = 0; index < settings_.count; ++index) {
      ++work.queries;
      if (!blocker_of(frame, question, ray_of(frame, question, index))) return true;
    }
    return false;
  }

  void describe(const FrameView& frame, const Question& question, Story& story) override {
    constexpr int kListed = 16;
    follow(frame);
    add_strokes(question.box, frame.view, "its box", story);
    const size_t heading = story.steps.size();
    story.steps.push_back({"rays", ""});
    int arrived = 0;
    for (int index = 0; index < settings_.count; ++index) {
      const Ray ray = ray_of(frame, question, index);
      const std::optional<RayHit> blocker = blocker_of(frame, question, ray);
      const Eigen::Vector3d end = ray.origin + ray.direction * (blocker ? blocker->t : 1);
      arrived += blocker ? 0 : 1;
      story.strokes.push_back(
          {.points = {ray.origin, end},
           .kind = blocker ? Story::Stroke::Kind::blocked : Story::Stroke::Kind::passed,
           .legend = blocker ? "a ray, to where it is stopped" : "a ray that arrives"});
      if (index >= kListed) continue;
      const Eigen::Vector3d aim = ray.origin + ray.direction;
      story.steps.push_back({"",
                             fmt::format("to {:.6g}, {:.6g}, {:.6g}: {}", aim.x(), aim.y(), aim.z(),
                                         blocker ? "stopped by" : "arrives"),
                             blocker ? std::optional(blocker->object) : std::nullopt});
    }
    story.steps[heading].text =
        fmt::format("cast in this frame, {} of rays.count={} arrive", arrived, settings_.count);
  }

  [[nodiscard]] bool draws_boxes() const override { return false; }
  [[nodiscard]] uint64_t bytes() const override { return 0; }

 private:
  void follow(const FrameView& frame) {
    constexpr double kLeewayInNears = 4096;  // Coarser than the truth's, and so rebuilt less often.
    prepare(frame);
    rays_->update(frame.view.eye, kLeewayInNears * frame.view.near);
  }

  [[nodiscard]] Ray ray_of(const FrameView& frame, const Question& question, int index) const {
    const int64_t point = settings_.jitter ? question.frame * settings_.count + index : index;
    return ray_to(frame.view, settings_.aim == RayAim::box
                                  ? point_of_box(question.box, point)
                                  : point_of_surface(frame, question, point));
  }

  [[nodiscard]] std::optional<RayHit> blocker_of(const FrameView& frame, const Question& question,
                                                 const Ray& ray) const {
    const std::optional<RayHit> hit = rays_->trace(ray);
    const bool is_own =
        hit && std::ranges::binary_search(question.members,
                                          frame.items.holding(hit->object, hit->triangle));
    return is_own ? std::nullopt : hit;
  }

  RaySettings settings_;
  const Pose* pose_ = nullptr;
  std::optional<RayScene> rays_;
};

}  // namespace

std::unique_ptr<Asker> make_ray_asker(const RaySettings& settings) {
  return std::make_unique<RayAsker>(settings);
}

}  // namespace cull::queries
