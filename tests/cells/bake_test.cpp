#include "libcull/analysis/bake/bake.h"

#include <gmock/gmock.h>

#include "datasets/generators/random.h"
#include "libcull/methods/pvs/set_store.h"
#include "tests/cells/corridor.h"
#include "tests/cli/command.h"
#include "tests/support/threads.h"

namespace cull::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Corridor furnished_corridor() {
  Corridor level({{{-2, -1}}, {{1, 2}}});
  for (int i = 0; i < 40; ++i) level.add_crate(2.5 * std::sin(i), -0.5 - 0.42 * i);
  return level;
}

BakeResult bake_locally(const std::shared_ptr<const Job>& job, const std::filesystem::path& out) {
  Bake bake(job, out);
  run_locally(bake);
  return bake.finish();
}

TEST(PackedSets, GiveBackAnySetsInEveryStorage) {
  generators::Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    const pvs::CellLayout layout{
        {Eigen::Vector3d::Zero(),
         Eigen::Vector3d{random.real(0, 9), random.real(0, 3), random.real(0, 5)}},
        1,
        trial % 3};
    const std::vector<pvs::CellKey> cells =
        layout.all_cells([&](const pvs::CellKey&) { return random.chance(0.4); });
    const uint32_t items = 1 + random.below(400);
    std::vector<ItemSet> sets(cells.size(), ItemSet(items));
    for (ItemSet& set : sets) {
      const float share = random.pick(std::array{0.0F, 0.05F, 0.5F, 0.99F, 2.0F});
      for (uint32_t item = 0; item < items; ++item) {
        if (random.chance(share)) set.insert(item);
      }
    }
    for (const PvsStorage storage :
         {PvsStorage::bitsets, PvsStorage::runs, PvsStorage::hierarchy}) {
      const pvs::BakedSets read = pvs::from_file_bytes(pvs::to_file_bytes(
          {"digest",
           items,
           0,
           0,
           layout,
           cells,
           {pvs::PackedSets::pack(cells, sets, storage), cells, items, storage}}));
      ASSERT_EQ(read.cells, cells);
      for (size_t cell = 0; cell < cells.size(); ++cell) {
        ASSERT_EQ(read.sets.cell_holding(layout.unit_at(layout.box_of(cells[cell]).center())),
                  cell);
        ASSERT_TRUE(read.sets.set_of(cell) == sets[cell]) << trial << " " << cell;
      }
    }
  }
}

TEST(Bake, GivesTheSetsThatAreBakedOnDemandOnAnyThreads) {
  const TempFolder folder;
  const Corridor level = furnished_corridor();
  std::vector<uint64_t> cell_counts;
  for (const char* cells : {"pvs.cells=grid", "pvs.cells=octree"}) {
    const auto job = level.job("pvs", {cells, "pvs.cell_size=0.9", "pvs.rays=80"});
    const BakeResult result = bake_locally(job, folder.path());
    cell_counts.push_back(result.cells);
    pvs::SetStore stored(job->scene(), {.file = result.file});
    pvs::SetStore on_demand(job->scene(), job->recipes()[0].pvs);
    const ScopedThreads threads(3);
    for (int step = 0; step < 18; ++step) {
      const View view{.eye = {2 * std::sin(step), 2.2, -0.3 - step}};
      const std::vector<pvs::CellKey> keys = stored.cells_for(view, true, 0);
      ASSERT_EQ(keys, on_demand.cells_for(view, true, 0));
      ASSERT_TRUE(stored.set_of(keys.at(0))->items == on_demand.set_of(keys[0])->items);
    }
  }
  EXPECT_EQ(cell_counts[0], 7 * 4 * 21);
  EXPECT_LE(cell_counts[1], cell_counts[0]);
}

TEST(Bake, JoinsEmptyCellsInAnOctree) {
  Scene scene;
  for (const double at : {0, 15})
    add_object(scene, unit_cube(), spanning({at, at, at}, {at + 0.5, at + 0.5, at + 0.5}));
  const pvs::BakeWorld world(scene, {.cells = PvsCells::octree, .cell_size = 1, .levels = 3});
  // Six empty octants, and in the other two, seven cubes of each smaller size and the last unit.
  EXPECT_EQ(world.layout().all_cells(world.where_empty()).size(), 6 + 2 * (3 * 7 + 1));
}

TEST(Bake, ResumesAndTakesAnswersInAnyOrder) {
  const TempFolder folder;
  const auto job = furnished_corridor().job("pvs", {"pvs.rays=2000"});
  const std::string whole = contents_of(bake_locally(job, folder.path() / "whole.pvs").file);
  const std::filesystem::path file = folder.path() / "parts" / "parts.pvs";
  {
    Bake first(job, file);
    const std::string task = first.pending().back();
    first.accept(task, run_task(task));
    EXPECT_THROW(first.finish(), InputError);
  }
  Bake second(job, file);
  run_locally(second);
  EXPECT_EQ(second.resumed(), 1);
  EXPECT_EQ(contents_of(second.finish().file), whole);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}), 1);
}

TEST(BakedFile, IsRefusedIfDamagedNewerOrOfAnotherScene) {
  const TempFolder folder;
  Corridor level = furnished_corridor();
  const std::string bytes =
      contents_of(bake_locally(level.job("pvs-published"), folder.path()).file);
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 4;
    EXPECT_THROW(pvs::from_file_bytes(changed), InputError) << at;
    EXPECT_THROW(pvs::from_file_bytes(bytes.substr(0, at)), InputError) << at;
  }
  std::string newer = bytes;
  ++newer[newer.find('\n') + 1];
  EXPECT_THAT([&] { pvs::from_file_bytes(newer); },
              ThrowsMessage<InputError>(HasSubstr("format 2")));

  const std::string setting = "pvs.file=" + (folder.path() / "small.pvs").string();
  EXPECT_GT(level.run("pvs", {setting}).recipes[0].items.occluded, 0U);
  level.scene.nodes.back().local.translation().x() += 0.01;
  EXPECT_THAT([&] { return level.run("pvs", {setting}); },
              ThrowsMessage<InputError>(HasSubstr("another scene")));
}

TEST_F(Command, BakesWhereARecipeFileLooksAndReplacesNothingElse) {
  folder.write(
      "recipes/mine.toml",
      "extends = 'pvs+two-phase'\n[pvs]\nfile = 'sets/a b.pvs'\nrays = 500\ncell_size = 16\n");
  EXPECT_EQ(cullcheck(std::string("run") + kLevel + "--recipe recipes/mine.toml").code, 2);
  const Finished baked = cullcheck("bake level.glb --recipe recipes/mine.toml --json");
  ASSERT_EQ(baked.code, 0) << baked.err;
  EXPECT_EQ(baked.json()["file_bytes"],
            std::filesystem::file_size(folder.path() / "recipes/sets/a b.pvs"));
  EXPECT_EQ(cullcheck(std::string("run") + kLevel + "--recipe recipes/mine.toml").code, 0);

  folder.write("notes.pvs", "mine");
  const auto before = every_file();
  for (const char* wrong : {"--out notes.pvs", "--recipe two-phase", "--set pvs.cell_size=1e-9"}) {
    EXPECT_EQ(cullcheck(std::string("bake level.glb ") + wrong).code, 2) << wrong;
  }
  EXPECT_EQ(every_file(), before);
}

}  // namespace
}  // namespace cull::testing
