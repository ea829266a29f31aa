// The compute rasterizer gives the CPU's bits. CULLCHECK_TEST_GPU also raises the number of scenes.
#include <gtest/gtest.h>

#include "libcull/analysis/stage.h"
#include "libcull/backend/proposer.h"
#include "libcull/scene/error.h"
#include "libcull/scene/view_geometry.h"
#include "tests/device/tangled_scene.h"
#include "tests/support/backends.h"
#include "tests/support/targets.h"

namespace cull {
namespace {

using testing::RandomNumbers;

const bool kIsOnRealGpu = std::getenv("CULLCHECK_TEST_GPU") != nullptr;

View tangle_view(RandomNumbers& random) {
  const Size size{random.whole(1, kIsOnRealGpu ? 900 : 200),
                  random.whole(1, kIsOnRealGpu ? 600 : 90)};
  View view{.size = size, .texture_size = size, .samples = random.pick({1, 1, 1, 2, 4})};
  if (random.one_in(3)) view.far = random.real(5, 50);
  if (random.one_in(6)) {
    view.orthographic = true;
    view.far = 40;
    view.window = {Eigen::Vector2d(-9, -7), Eigen::Vector2d(9, 7)};
  }
  return view;
}

DrawStyle random_style(RandomNumbers& random) {
  return {random.one_in(4), random.one_in(3),         random.one_in(2),        random.one_in(2),
          random.one_in(2), random.pick({0.0, 0.05}), random.pick({0.0, 40.0})};
}

struct Drawn {
  raster::Target image;
  WorkCounts work;
};

/// Draws a third of the items, and then the rest over them.
Drawn draw_in_two_passes(Backend& backend, const FrameView& frame, const DrawStyle& style,
                         raster::Ids ids) {
  const uint32_t count = frame.items.count();
  constexpr SetHandle kSome{0};
  constexpr SetHandle kAll{1};
  const Pass passes[] = {
      WriteSetPass{ItemSet::where(count, [](uint32_t item) { return item % 3 == 1; }), kSome},
      WriteSetPass{ItemSet::all(count), kAll},
      DrawPass{kSome, std::nullopt, {}, raster::Load::clear, style, ids},
      DrawPass{kAll, kSome, {}, raster::Load::keep, style, ids}};
  const std::unique_ptr<Workspace> workspace = backend.make_workspace();
  workspace->submit(passes, PackedBounds(count), &frame);
  return {workspace->read_depth({}), workspace->take_counts()};
}

void expect_cpu_bits(Backend& device, uint32_t scenes) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  uint64_t fragments = 0;
  for (uint32_t seed = 0; seed < scenes; ++seed) {
    SCOPED_TRACE(seed);
    RandomNumbers random(seed);
    const Scene scene = testing::tangled_scene(random, 30);
    const Stage stage(scene);
    const View view = tangle_view(random);
    const DrawStyle style = seed % 3 == 2 ? random_style(random) : DrawStyle{};
    const raster::Ids ids = seed % 4 == 3 ? raster::Ids::none : raster::Ids::kept;
    const Drawn expected = draw_in_two_passes(*cpu, stage.through(view), style, ids);
    const Drawn drawn = draw_in_two_passes(device, stage.through(view), style, ids);
    EXPECT_EQ(drawn.image.has_ids(), expected.image.has_ids());
    EXPECT_EQ(testing::differing_samples(drawn.image, expected.image), 0);
    EXPECT_EQ(drawn.work.fragments, expected.work.fragments);
    EXPECT_EQ(drawn.work.triangles, expected.work.triangles);
    fragments += expected.work.fragments;
  }
  EXPECT_GT(fragments, 500U * scenes);
}

TEST(DeviceRaster, GivesTheCpusDepthIdsAndCounts) {
  const auto device = testing::checked_vulkan_backend();
  ASSERT_EQ(device->device().find("host"), std::string::npos);
  expect_cpu_bits(*device, kIsOnRealGpu ? 200 : 24);
}

TEST(DeviceRaster, LosesNothingWhenItsQueueIsFull) {
  const auto device = testing::checked_vulkan_backend({.queued_triangles = 40});
  expect_cpu_bits(*device, kIsOnRealGpu ? 6 : 2);
}

TEST(DeviceRaster, CanBeLeftToTheHost) {
  const auto device = testing::checked_vulkan_backend({.draws_on_host = true});
  EXPECT_NE(device->device().find("draws on the host"), std::string::npos);
  expect_cpu_bits(*device, 4);
}

TEST(DeviceRaster, FailsRatherThanLetADriverCutItsLoopsShort) {
  Scene scene;
  testing::add_wall(scene, {-1, -1, 65, 65}, 5);
  const Stage stage(scene);
  const View view = testing::square_view(600);
  const auto device = testing::checked_vulkan_backend({.queued_triangles = 0});
  try {
    const Drawn drawn = draw_in_two_passes(*device, stage.through(view), {}, raster::Ids::none);
    EXPECT_EQ(drawn.work.fragments, 600U * 600);
  } catch (const SystemError& error) {
    EXPECT_NE(std::string(error.what()).find("cut a shader's loops short"), std::string::npos);
  }
}

TEST(DeviceRaster, QueuesAWholeBatchOfTrianglesThatSpanTheLargestImage) {
  if (!kIsOnRealGpu) GTEST_SKIP() << "16 million tiles need CULLCHECK_TEST_GPU";
  Mesh slivers{.positions = {{-1.01F, -1.01F, 0}, {1.01F, 1.01F, 0}, {1.009F, 1.01F, 0}}};
  slivers.triangles.assign(128, {0, 1, 2});
  Scene scene;
  testing::add_object(scene, slivers, testing::over_pixels({0, 0, 64, 64}, 5));
  const Stage stage(scene);
  const View view = testing::square_view(8192);
  const auto fragments_on = [&](Backend& backend) {
    return draw_in_two_passes(backend, stage.through(view), {}, raster::Ids::none).work.fragments;
  };
  const uint64_t expected = fragments_on(*make_cpu_backend());
  EXPECT_GT(expected, 128U * 8192);
  EXPECT_EQ(fragments_on(*testing::checked_vulkan_backend()), expected);
}

/// All the views are under way before the first is read.
void expect_cpu_proposals(Backend& device, uint32_t scenes) {
  const std::unique_ptr<Proposer> proposer = device.make_proposer();
  const std::unique_ptr<Proposer> cpu = make_cpu_proposer();
  std::vector<std::vector<Proposal>> expected;
  for (uint32_t seed = 0; seed < scenes; ++seed) {
    RandomNumbers random(seed);
    const Scene scene = testing::tangled_scene(random, 30);
    const Stage stage(scene);
    const View view = tangle_view(random);
    const ItemSet all = ItemSet::all(stage.items().count());
    cpu->submit(stage.through(view), all, {});
    const std::span<const Proposal> proposals = cpu->read();
    expected.emplace_back(proposals.begin(), proposals.end());
    proposer->submit(stage.through(view), all, {});
  }
  int64_t shown = 0;
  for (const std::vector<Proposal>& proposals : expected) {
    const std::span<const Proposal> proposed = proposer->read();
    ASSERT_EQ(proposed.size(), proposals.size());
    for (size_t item = 0; item < proposed.size(); ++item) {
      using Words = std::array<uint32_t, 5>;
      EXPECT_EQ(std::bit_cast<Words>(proposed[item]), std::bit_cast<Words>(proposals[item]))
          << item;
    }
    shown +=
        std::ranges::count_if(proposals, [](const Proposal& each) { return each.samples > 0; });
  }
  EXPECT_GT(shown, scenes);
}

TEST(DeviceProposer, ProposesWhatTheCpuDoes) {
  expect_cpu_proposals(*testing::checked_vulkan_backend(), kIsOnRealGpu ? 100 : 6);
  expect_cpu_proposals(*testing::checked_vulkan_backend({.queued_triangles = 40}),
                       kIsOnRealGpu ? 20 : 1);
  expect_cpu_proposals(*testing::checked_vulkan_backend({.draws_on_host = true}), 2);
}

}  // namespace
}  // namespace cull
