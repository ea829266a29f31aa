#include "libcull/report/proof_report.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "libcull/methods/recipe/recipe_file.h"
#include "tests/support/test_files.h"

namespace cull {
namespace {

TEST(ProofReport, WritesEachFindingAndTheCommandThatReplaysIt) {
  const testing::TempFolder folder;
  const ProofRequest request{
      "cullcheck", "vkguide-like", {"rect.padding=0"}, folder.path() / "a b"};
  const Proof proof = prove(load_recipe(request.recipe, request.overrides),
                            {.sizes = {{24, 24}, {24, 24}}, .samples = 2, .shrinks = true});
  write_proof(proof, request);

  const auto json = nlohmann::json::parse(testing::contents_of(request.folder / "proof.json"));
  EXPECT_EQ(json["passed"], false);
  EXPECT_EQ(json["parts"]["footprint"], "failed");
  EXPECT_EQ(json["parts"]["reduction"], "proved");
  EXPECT_EQ(json["parts"]["bounds"], "searched");
  ASSERT_EQ(json["findings"].size(), 2U);
  EXPECT_EQ(json["findings"][0]["mend"], nlohmann::json::array({"mip.rule=ceil"}));
  for (const char* file : {"scene.gltf", "path.csv", "stale/scene.gltf", "stale/path.csv"}) {
    EXPECT_TRUE(std::filesystem::is_regular_file(request.folder / file)) << file;
  }
  const std::string command = fmt::format(
      "cullcheck run '{0}/stale/scene.gltf' --path '{0}/stale/path.csv' --recipe vkguide-like "
      "--set rect.padding=0 --msaa 2",
      request.folder.string());
  EXPECT_EQ(json["findings"][1]["command"], command);
  EXPECT_THAT(proof_text(proof, request), ::testing::HasSubstr(command));
}

}  // namespace
}  // namespace cull
