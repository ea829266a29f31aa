#include "libcull/scene/animation.h"

#include <numbers>

#include "tests/scene/sample_scenes.h"

namespace cull::testing {
namespace {

double scalar_at(const Curve& curve, double time) {
  double value = 0;
  curve.sample(time, {&value, 1});
  return value;
}

TEST(Curve, HoldsItsEndsAndIsLinearBetweenKeys) {
  const Curve curve{Interpolation::linear, {1, 3, 4}, {10, 20, 0}};
  EXPECT_EQ(scalar_at(curve, -5), 10);
  EXPECT_EQ(scalar_at(curve, 1.5), 12.5);
  EXPECT_EQ(scalar_at(curve, 3.5), 10);
  EXPECT_EQ(scalar_at(curve, 1e300), 0);
}

TEST(Curve, StepsAtTheTimeThatItsKeyWasWrittenAs) {
  const Curve curve{Interpolation::step, {0, 0.1F, 1}, {1, 2, 3}};
  EXPECT_EQ(scalar_at(curve, 0.0999), 1);
  EXPECT_EQ(scalar_at(curve, 0.1), 2);
  EXPECT_EQ(scalar_at(curve, 0.999), 2);
}

TEST(Curve, JumpsAtARepeatedTime) {
  const Curve curve{Interpolation::linear, {0, 1, 1, 2}, {0, 1, 5, 6}};
  EXPECT_EQ(scalar_at(curve, 0.5), 0.5);
  EXPECT_EQ(scalar_at(curve, 1), 5);
}

TEST(Curve, ReproducesACubicFromItsValuesAndSlopes) {
  // t^3 at t = 1 and t = 3; the outer tangents must not matter.
  const Curve curve{Interpolation::cubic, {1, 3}, {99, 1, 3, 27, 27, 99}};
  for (const double t : {1.0, 1.25, 2.0, 2.9, 3.0})
    EXPECT_NEAR(scalar_at(curve, t), t * t * t, 1e-9);
  EXPECT_EQ(scalar_at(curve, 0), 1);
}

TEST(Curve, TurnsAtAnEvenRateTheShortWayRound) {
  const float half = std::sqrt(0.5F);
  const Curve quarter_turn_negated{Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0, -half, -half}};
  const double angle = std::numbers::pi / 8;
  EXPECT_THAT(quarter_turn_negated.sample_rotation(0.25) * Eigen::Vector3d::UnitX(),
              is_at(std::cos(angle), std::sin(angle), 0));
}

TEST(NodeMotion, KeepsThePartsThatHaveNoCurve) {
  const NodeMotion motion{.rest = {.translation = {9, 9, 9}, .scale = {2, 3, 4}},
                          .translation = slide_to({8, 0, 0})};
  EXPECT_THAT(motion.local_at(0.5) * Eigen::Vector3d(1, 1, 1), is_at(6, 3, 4));
}

}  // namespace
}  // namespace cull::testing
