#include <gmock/gmock.h>

#include <future>

#include "libcull/analysis/sweep/sweep.h"
#include "libcull/analysis/tasks/journal.h"
#include "tests/cli/command.h"

namespace cull::testing {
namespace {

TEST(Journal, KeepsTheWholeRecordsOfAFileCutAnywhere) {
  const TempFolder folder;
  const std::filesystem::path stem = folder.path() / "job";
  const std::string binary("a\n\0b", 4);
  std::filesystem::path path;
  size_t first_end = 0;
  {
    Journal journal(stem, "abc");
    path = journal.path();
    journal.append("first", binary);
    first_end = std::filesystem::file_size(path);
    journal.append("second", "two");
    EXPECT_THROW(Journal(stem, "abc"), InputError) << "it is in use";
  }
  const std::string whole = contents_of(path);
  for (size_t size = whole.size(); size <= whole.size(); size -= size % 4 + 1) {
    folder.write(path.filename(), whole.substr(0, size));
    Journal(stem, "abc").append("third", "three");
    Journal journal(stem, "abc");
    EXPECT_EQ(journal.take("first") == binary, size >= first_end) << size;
    EXPECT_EQ(journal.take("second").has_value(), size == whole.size()) << size;
    EXPECT_EQ(journal.take("third"), "three") << size;
  }
}

TEST(Journal, LeavesOtherJobsAndFormatsAlone) {
  const TempFolder folder;
  const std::filesystem::path stem = folder.path() / "job";
  Journal(stem, "abc").append("task", "answer");
  EXPECT_FALSE(Journal(stem, "abd").take("task"));
  EXPECT_EQ(Journal(stem, "abc").take("task"), "answer");

  const auto newer = folder.write("job.abe.journal", "cullcheck journal 2 abe\nmore");
  EXPECT_THROW(Journal(stem, "abe"), InputError);
  EXPECT_EQ(contents_of(newer), "cullcheck journal 2 abe\nmore");
}

class SweepCommand : public Command {
 protected:
  [[nodiscard]] SweepJobs level_jobs(const std::string& recipe = "two-phase") const {
    return open_sweep_jobs({.timeline = {.size = {64, 64}}, .recipes = {recipe}},
                           {folder.path() / "level.glb"}, {folder.path() / "walk.csv"});
  }

  void move_camera() {
    folder.write("walk.csv", contents_of(folder.path() / "walk.csv") + "2,0,1,0,0,0,-1,90\n");
  }
};

TEST_F(SweepCommand, WorkersOpenTheFilesThemselvesAndRefuseOthers) {
  const SweepOptions options{.grid = {"mip.fit=2..4"}, .task_sizes = {.recipes = 1}};
  const std::vector<std::string> tasks = Sweep(level_jobs(), options).pending();
  ASSERT_EQ(tasks.size(), 3);
  std::vector<std::future<std::string>> answers;
  answers.reserve(tasks.size());
  for (const std::string& task : tasks) {
    answers.push_back(std::async(std::launch::async, [&task] { return run_task(task); }));
  }
  for (const auto& answer : answers) answer.wait();
  for (size_t i = 0; i < tasks.size(); ++i) EXPECT_EQ(answers[i].get(), run_task(tasks[i]));

  move_camera();
  const std::string task = Sweep(level_jobs(), options).pending().front();
  EXPECT_NE(task, tasks.front());
  move_camera();
  EXPECT_THAT([&] { run_task(task); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("differs")));
  EXPECT_THROW(run_task(task.substr(0, 40)), InputError);
}

TEST_F(SweepCommand, AShaderCountsAsInARunAndItsIncludesAreInputs) {
  std::filesystem::copy(CULLCHECK_SOURCE "/examples/shaders/sphere", folder.path() / "sphere");
  const SweepJobs jobs = level_jobs(folder.path() / "sphere/recipe.toml");
  Sweep sweep(jobs, {.budgets = {.bytes = 0}});
  const std::string task = sweep.pending().front();
  run_locally(sweep);
  const uint64_t occluded = sweep.result().entries[0].score.items.occluded;
  EXPECT_GT(occluded, 0);
  EXPECT_EQ(occluded, jobs[0]->run().recipes[0].items.occluded);

  folder.write("sphere/hiz.glsl", contents_of(folder.path() / "sphere/hiz.glsl") + "\n");
  EXPECT_THROW(run_task(task), InputError);
}

TEST_F(SweepCommand, ResumesAndSavesARecipeThatRunAgreesWith) {
  {
    Sweep interrupted(level_jobs(),
                      {.grid = {"mip.offset=-1,0"}, .folder = folder.path() / "tuned"});
    const std::string task = interrupted.pending().front();
    interrupted.accept(task, run_task(task));
  }
  const Finished sweep =
      cullcheck(std::string("sweep") + kLevel + "--grid mip.offset=-1,0 --out tuned");
  ASSERT_EQ(sweep.code, 0) << sweep.err;
  EXPECT_THAT(sweep.err, ::testing::HasSubstr("resuming with 1 task done"));
  EXPECT_THAT(sweep.out, ::testing::HasSubstr("Best: --recipe two-phase --set mip.offset=0\n"));
  EXPECT_EQ(shell("ls tuned").out, "best.toml\nfront.png\nsweep.json\n");

  const auto result = nlohmann::json::parse(contents_of(folder.path() / "tuned/sweep.json"));
  EXPECT_EQ(result["recipes"][0]["fate"], "pops");
  EXPECT_EQ(result["best"], 1);
  const Finished run = cullcheck(std::string("run") + kLevel + "--recipe tuned/best.toml --json");
  EXPECT_EQ(run.code, 0);
  EXPECT_EQ(run.json()["recipes"][0]["occluded"], result["recipes"][1]["occluded"]);
}

TEST_F(SweepCommand, FailsWithoutARecipeAndRefusesBadInput) {
  const std::string sweep = std::string("sweep") + kLevel;
  const Finished over = cullcheck(sweep + "--max-bytes 2KiB --json");
  EXPECT_EQ(over.code, 1);
  EXPECT_EQ(over.json()["max_bytes"], 2048);
  EXPECT_EQ(over.json()["recipes"][0]["fate"], "memory");
  EXPECT_EQ(shell("ls out/sweep").out, "front.png\nsweep.json\n");
  for (const std::string more :
       {"level.glb", "--max-pops -1", "--max-bytes lots", "--out walk.csv"}) {
    EXPECT_EQ(cullcheck(sweep + more).code, 2) << more;
  }
  folder.write("out/sweep/best.toml", "mip.fit = 3");
  EXPECT_THAT(cullcheck(sweep + "--recipe out/sweep/best.toml").err,
              ::testing::HasSubstr("would replace this recipe"));
  folder.write("walk.csv", "time,eye_x,eye_y,eye_z,target_x,target_y,target_z\n0,0,0,0,0,0,1\n");
  EXPECT_THAT(cullcheck(sweep).err, ::testing::HasSubstr("nothing was tested"));
}

}  // namespace
}  // namespace cull::testing
