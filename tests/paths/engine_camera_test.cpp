#include "libcull/scene/engine_camera.h"

#include <random>

#include "libcull/io/path_csv.h"
#include "libcull/scene/make_view.h"
#include "tests/paths/path_support.h"

namespace cull::testing {
namespace {

using Eigen::Matrix4d;

struct EngineStyle {
  bool orthographic = false;
  bool reverse = false;
  bool left_handed = false;
  bool y_down = false;
  bool opengl = false;
  bool infinite = false;
};

/// An off-centre camera, built as an engine would, from the planes that it should give back.
EngineCamera engine_camera(const EngineStyle& style, const Vector3d& eye, double near, double far) {
  EngineCamera camera{.clip_y_down = style.y_down, .clip_z_min = style.opengl ? -1.0 : 0.0};
  const double at_near = style.reverse ? 1 : camera.clip_z_min;
  const double at_far = style.reverse ? camera.clip_z_min : 1;
  Matrix4d& p = camera.projection;
  if (style.orthographic) {
    if (style.reverse) camera.reverse_depth = true;
    const double slope = (at_far - at_near) / (far - near);
    p << 0.1, 0, 0, 0.3, 0, 0.2, 0, -0.1, 0, 0, slope, at_near - slope * near, 0, 0, 0, 1;
  } else {
    const double b = (at_near - at_far) / (1 / near - (style.infinite ? 0 : 1 / far));
    p << 0.9, 0, 0.3, 0, 0, 1.7, -0.1, 0, 0, 0, at_near - b / near, b, 0, 0, 1, 0;
  }
  if (!style.left_handed) p.col(2) *= -1;
  if (style.y_down) p.row(1) *= -1;
  const Eigen::AngleAxisd turn(1.1, Vector3d(1, 2, 3).normalized());
  camera.view = (turn * Eigen::Translation3d(-eye)).matrix();
  return camera;
}

void expect_same_image(const EngineCamera& camera, const Vector3d& eye, double tolerance) {
  const View view = make_view(shot_from(camera), {});
  std::mt19937 random(7);
  const auto any = [&] { return std::uniform_real_distribution(-60.0, 60.0)(random); };
  int inside = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vector3d point = eye + Vector3d{any(), any(), any()};
    const Eigen::Vector4d clip = camera.projection * (camera.view * point.homogeneous());
    const Vector3d local = view.axes.transpose() * (point - view.eye);
    const bool kept = clip.z() >= camera.clip_z_min * clip.w() && clip.z() <= clip.w();
    ASSERT_EQ(kept, -local.z() >= view.near && -local.z() <= view.far);
    if (!kept) continue;
    ++inside;
    const Vector2d on_window = local.head<2>() / (view.orthographic ? 1 : -local.z());
    Vector2d ndc = 2 * (on_window - view.window.center()).cwiseQuotient(view.window.sizes());
    if (camera.clip_y_down) ndc.y() *= -1;
    ASSERT_THAT(ndc, is_near(clip.head<2>() / clip.w(), tolerance * (1 + ndc.norm())));
  }
  EXPECT_GT(inside, 100);
}

TEST(EngineCamera, EveryConventionGivesTheSameImageAndPlanes) {
  for (int bits = 0; bits < 64; ++bits) {
    SCOPED_TRACE(bits);
    const auto bit = [&](int index) { return (bits >> index & 1) != 0; };
    const EngineStyle style{bit(0), bit(1), bit(2), bit(3), bit(4), bit(5)};
    const Vector3d eye(3, -4, 5);
    EngineCamera camera = engine_camera(style, eye, 2, 40);
    expect_same_image(camera, eye, 1e-12);

    const View view = make_view(shot_from(camera), {});
    EXPECT_THAT(view.eye, is_near(eye));
    EXPECT_NEAR(view.near, 2, 1e-12);
    EXPECT_NEAR(1 / view.far, style.infinite && !style.orthographic ? 0 : 1.0 / 40, 1e-14);
    EXPECT_NEAR(view.axes.determinant(), style.left_handed ? -1 : 1, 1e-12);

    const Vector3d distant(3e6, 200, -5e6);
    camera = engine_camera(style, distant, 2, 40);
    camera.view = camera.view.cast<float>().cast<double>();
    camera.projection = camera.projection.cast<float>().cast<double>();
    expect_same_image(camera, distant, 1e-6);
  }
}

TEST(EngineCamera, TakesAFlippedScaledOrTurnedImage) {
  const Vector3d eye(3, -4, 5);
  EngineCamera flipped = engine_camera({.y_down = true}, eye, 2, 40);
  flipped.clip_y_down = false;
  expect_same_image(flipped, eye, 1e-12);
  EXPECT_TRUE(shot_from(flipped).mirrored);

  EngineCamera scaled = engine_camera({}, eye, 2, 40);
  scaled.view.topRows<3>() *= 0.5;
  expect_same_image(scaled, eye, 1e-12);

  EngineCamera portrait = engine_camera({}, eye, 2, 40);
  portrait.projection.row(0).swap(portrait.projection.row(1));
  expect_same_image(portrait, eye, 1e-12);
}

TEST(EngineCamera, ACascadeThatCouldLookEitherWayMustStateItsDepth) {
  for (const auto& [reverse, near] :
       {std::pair{false, -30.0}, {false, -50.0}, {true, -30.0}, {true, 2.0}}) {
    const Vector3d eye(3, -4, 5);
    EngineCamera camera =
        engine_camera({.orthographic = true, .reverse = reverse}, eye, near, near + 40);
    camera.reverse_depth.reset();
    EXPECT_THAT(refusal_of([&] { shot_from(camera); }), HasSubstr("depth_encoding"));
    camera.reverse_depth = reverse;
    expect_same_image(camera, eye, 1e-12);
    const View view = make_view(shot_from(camera), {});
    EXPECT_GT(view.near, 0);
    EXPECT_THAT(Vector3d(view.axes.col(2)), is_near(camera.view.row(2).head<3>().transpose()));
  }
}

TEST(EngineCamera, SaysWhyMatricesAreNoCamera) {
  for (const bool orthographic : {false, true}) {
    const auto refusal_after = [&](const auto& damage) {
      EngineCamera camera = engine_camera({.orthographic = orthographic}, {3, -4, 5}, 2, 40);
      damage(camera);
      return refusal_of([&] { shot_from(camera); });
    };
    EXPECT_THAT(refusal_after([](EngineCamera& c) { c.view.transposeInPlace(); }),
                HasSubstr("view matrix is transposed"));
    EXPECT_THAT(refusal_after([](EngineCamera& c) { c.projection.transposeInPlace(); }),
                HasSubstr("projection matrix is transposed"));
    EXPECT_THAT(refusal_after([](EngineCamera& c) { c.projection(2, 0) = 0.01; }),
                HasSubstr("oblique near plane"));
    EXPECT_THAT(refusal_after([](EngineCamera& c) { c.projection(0, 1) = 0.01; }),
                HasSubstr("skew"));
    EXPECT_THAT(refusal_after([](EngineCamera& c) { c.view.row(0).setZero(); }),
                HasSubstr("singular"));
  }
  EngineCamera camera = engine_camera({}, {3, -4, 5}, 2, 40);
  camera.reverse_depth = true;
  EXPECT_THAT(refusal_of([&] { shot_from(camera); }), HasSubstr("has standard depth"));
}

TEST(EngineCamera, ComesFromAPathRowByRow) {
  const EngineCamera camera = engine_camera({.y_down = true, .opengl = true}, {3, -4, 5}, 2, 40);
  std::string header = "time,clip_y,clip_z_min,near";
  std::string cells;
  for (int i = 0; i < 16; ++i) {
    header += fmt::format(",view_{0}{1},proj[{0}][{1}]", i / 4, i % 4);
    cells += fmt::format(",{},{}", camera.view(i / 4, i % 4), camera.projection(i / 4, i % 4));
  }
  EXPECT_EQ(format_path(parse_path(header + "\n0,Down,-1," + cells)),
            format_path({{"", {shot_from(camera)}}}));
  EXPECT_THAT(refusal_of([&] { parse_path(header + "\n0,down,-1,0.5" + cells); }),
              HasSubstr("line 2: the row has both matrices and near"));
  EXPECT_THAT(refusal_of([&] { parse_path(header + "\n0,left,-1," + cells); }),
              HasSubstr("line 2: clip_y is 'left', but must be up or down"));
}

}  // namespace
}  // namespace cull::testing
