#include "datasets/faults/fault_cases.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "libcull/analysis/standing.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/scene/error.h"
#include "libcull/scene/validate.h"

namespace cull::faults {

void PrintTo(const FaultCase& fault, std::ostream* out) {
  *out << fault.name;
}

namespace {

/// How the last frame went.
struct Ending : Observer {
  explicit Ending(const FaultCase& fault) : fault(&fault) {}

  void on_judged(const JudgedView& judged) override {
    victim = object_standing(judged, fault->victim);
    control = object_standing(judged, fault->control);
    false_culls += judged.judgement.false_culls.size();
  }

  const FaultCase* fault;
  Standing victim;
  Standing control;
  size_t false_culls = 0;  ///< In all frames.
};

Ending play_case(const FaultCase& fault, const Recipe& recipe, Backend& backend) {
  validate(fault.scene);
  const Timeline timeline(fault.scene, fault.path, fault.timeline);
  Replay replay(fault.scene, {recipe}, backend);
  Ending ending(fault);
  Observer* const observers[] = {&ending};
  play(replay, timeline, {0, timeline.frame_count() - 1}, observers);
  return ending;
}

/// Returns the recipe with the cause that was found mended.
Recipe expect_caught(const FaultCase& fault, Backend& backend) {
  const Recipe faulty = load_recipe(fault.recipe, fault.overrides);
  const Standing victim = play_case(fault, faulty, backend).victim;
  if (fault.is_missed_cull) {
    EXPECT_EQ(victim.missed_cause ? name_of(*victim.missed_cause) : "none", fault.cause);
    return mended(faulty, victim.missed_cause.value_or(MissedCause::bounds));
  }
  EXPECT_EQ(victim.false_cause ? name_of(*victim.false_cause) : "none", fault.cause);
  return mended(faulty, victim.false_cause.value_or(FalseCause::unjustified));
}

void expect_right(const FaultCase& fault, const Recipe& recipe, Backend& backend) {
  const Ending ending = play_case(fault, recipe, backend);
  EXPECT_EQ(ending.false_culls, 0U);
  EXPECT_EQ(ending.victim.is_visible(), !fault.is_missed_cull);
  EXPECT_EQ(name_of(ending.victim.verdict), fault.is_missed_cull ? "occluded" : "drawn");
  EXPECT_FALSE(ending.control.is_visible());
  EXPECT_EQ(name_of(ending.control.verdict), "occluded");
}

class ShippedFault : public ::testing::TestWithParam<FaultCase> {};

TEST_P(ShippedFault, IsCaughtWithItsCauseAndMended) {
  const auto backend = make_cpu_backend();
  expect_right(GetParam(), expect_caught(GetParam(), *backend), *backend);
}

TEST_P(ShippedFault, DoesNotFoolTheDefaultRecipe) {
  expect_right(GetParam(), Recipe(), *make_cpu_backend());
}

INSTANTIATE_TEST_SUITE_P(Cases, ShippedFault, ::testing::ValuesIn(fault_cases()),
                         [](const auto& info) {
                           std::string name = info.param.name;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

// One test, because starting a device costs more than all the cases.
TEST(ShippedFaults, AreTheSameOnVulkan) {
  std::unique_ptr<Backend> backend;
  try {
    backend = make_vulkan_backend();
  } catch (const SystemError& error) {
    GTEST_SKIP() << error.what();
  }
  for (const FaultCase& fault : fault_cases()) {
    SCOPED_TRACE(fault.name);
    expect_right(fault, expect_caught(fault, *backend), *backend);
    expect_right(fault, Recipe(), *backend);
  }
}

}  // namespace
}  // namespace cull::faults
