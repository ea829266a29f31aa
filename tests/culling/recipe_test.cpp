#include <gmock/gmock.h>

#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error.h"
#include "tests/support/refusal.h"
#include "tests/support/test_files.h"

namespace cull {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string refusal_of_recipe(const std::string& toml) {
  return testing::refusal_of([&] { check_recipe(parse_recipe(toml, "mine.toml")); });
}

TEST(Recipe, TwoPhaseIsTheDefaults) {
  EXPECT_THAT(differences({}, load_recipe("two-phase")), IsEmpty());
}

TEST(Recipe, EveryBuiltInSurvivesBeingWrittenOut) {
  for (const std::string_view name : builtin_recipe_names()) {
    Recipe recipe = load_recipe(std::string(name));
    EXPECT_THAT(recipe.description, ::testing::Not(IsEmpty())) << name;
    recipe.name = "a \"b\"\\\n</c>";
    const Recipe read = parse_recipe(to_toml(recipe, true), name);
    EXPECT_THAT(differences(recipe, read), IsEmpty()) << name;
    EXPECT_EQ(read.name, recipe.name);
  }
}

TEST(Recipe, ReadsFilesAsPeopleTypeThem) {
  const testing::TempFolder folder;
  for (const char* text : {"[mip]\noffset = -1\n[pyramid]\nodd_edge = \"three-wide\"",
                           "\xEF\xBB\xBF# Mine\r\n\r\n[MIP]\r\n\tOffset=-1.0  "
                           "\r\n[Pyramid]\r\nOdd-Edge = ' Three_Wide '\r\n",
                           "mip.offset = \"-1\"\n\"pyramid.odd_edge\" = \"three wide\"\n",
                           "mip = { offset = -1 }\npyramid = { odd_edge = 'THREE-WIDE' }\n"}) {
    const Recipe recipe = load_recipe(folder.write("my recipe.toml", text));
    EXPECT_THAT(differences({}, recipe),
                ElementsAre("pyramid.odd_edge=three-wide", "mip.offset=-1"))
        << text;
    EXPECT_EQ(recipe.name, "my recipe");
  }
}

TEST(Recipe, ExtendsABuiltInWhereverThatIsWritten) {
  const Recipe recipe = parse_recipe("mip.rule = 'floor'\nextends = 'mobile'", "");
  EXPECT_THAT(differences(load_recipe("mobile"), recipe), ElementsAre("mip.rule=floor"));
}

TEST(Recipe, ShowsOnlyTheSettingsOfItsMethodsAndStillReadsTheRest) {
  const Recipe recipe = parse_recipe("method = 'frustum'\nmip.offset = -1\ndrop.size = 2", "");
  EXPECT_THAT(differences({}, recipe), ElementsAre("method=frustum", "drop.size=2"));
  EXPECT_THAT(to_toml(recipe), ::testing::Not(HasSubstr("[mip]")));
  EXPECT_THAT(to_toml({.method = Method::external}), HasSubstr("external"));
  EXPECT_THAT(refusal_of_recipe("method = 'external'"), HasSubstr("cannot be 'external'"));
}

TEST(Recipe, ChainsByNameOrInAFile) {
  const Recipe chain = load_recipe("pvs-published + portals+tight");
  EXPECT_EQ(chain.name, "pvs-published+portals+tight");
  EXPECT_THAT(differences(load_recipe("tight"), chain),
              ElementsAre("after=pvs+portals", "pvs.sampling=centre", "pvs.rays=1000"));
  EXPECT_TRUE(have_same_settings(parse_recipe(to_toml(chain), ""), chain));
  EXPECT_TRUE(
      have_same_settings(parse_recipe("extends = 'pvs-published+portals+tight'", ""), chain));

  const testing::TempFolder folder;
  const std::string near = folder.write("near.toml", "method = 'pvs'\ndrop.distance = 5");
  const std::string far = folder.write("far.toml", "drop.distance = 9");
  EXPECT_EQ(load_recipe(near + "+two-phase").drop.distance, 5);
  EXPECT_THROW(load_recipe(near + "+" + far), InputError);
  EXPECT_EQ(load_recipe(folder.write("c++.toml", "mip.fit = 3")).mip.fit, 3);
  EXPECT_EQ(load_recipe("pvs+" + (folder.path() / "c++.toml").string()).mip.fit, 3);
  EXPECT_THAT(refusal_of_recipe("extends = 'pvs+'"), HasSubstr("lacks a name"));
  EXPECT_THAT(refusal_of_recipe("after = 'portal'"), HasSubstr("'portals'"));
  EXPECT_THAT(refusal_of_recipe("extends = 'tight+two-phase'"), HasSubstr("only once"));
  EXPECT_THAT(refusal_of_recipe("extends = 'two-phase+pvs'"), HasSubstr("only end a chain"));
}

TEST(Recipe, RefusesAMisspellingWithItsLineAndTheNearestName) {
  EXPECT_THAT(refusal_of_recipe("\n[mip]\nofset = 1"),
              AllOf(HasSubstr("mine.toml, line 3"), HasSubstr("'mip.offset'")));
  EXPECT_THAT(refusal_of_recipe("[pyramid]\nodd_edge = 'flod'"),
              AllOf(HasSubstr("line 2"), HasSubstr("'fold'")));
  EXPECT_THAT(refusal_of_recipe("[mip]\nodd_edge = 'fold'"), HasSubstr("'pyramid.odd_edge'"));
  EXPECT_THAT(refusal_of_recipe("bias = 0"), HasSubstr("'decision.bias'"));
  EXPECT_THAT(refusal_of_recipe("extends = 'mobil'"),
              AllOf(HasSubstr("line 1"), HasSubstr("'mobile'")));
  EXPECT_THAT(refusal_of_recipe("extend = 'mobile'"), HasSubstr("'extends'"));
}

TEST(Recipe, RefusesWhatIsAmbiguousOrOutOfRange) {
  EXPECT_THAT(refusal_of_recipe("decision.bias = 0,5"),
              AllOf(HasSubstr("line 1"), HasSubstr("decimal point")));
  EXPECT_THAT(refusal_of_recipe("mip.offset = 1\nMIP.offset = 2"), HasSubstr("set twice"));
  EXPECT_THAT(refusal_of_recipe("mip.offset = 0.5"), HasSubstr("whole number"));
  EXPECT_THAT(refusal_of_recipe("mip.offset = [1]"), HasSubstr("mip.offset"));
  EXPECT_THAT(refusal_of_recipe("decision.bias = nan"), HasSubstr("cannot be 'nan'"));
  EXPECT_THAT(refusal_of_recipe("decision.bias = 2"), HasSubstr("bias_unit"));
  EXPECT_THAT(refusal_of_recipe("depth.encoding = 'linear'\npyramid.storage = 'unorm16'"),
              HasSubstr("unorm16"));
  EXPECT_THAT(refusal_of_recipe("[!mip]"), HasSubstr("line 1"));
  EXPECT_THAT(refusal_of_recipe("# Nothing\n"), HasSubstr("empty"));
  EXPECT_THAT(refusal_of_recipe(std::string(70000, '#')), HasSubstr("65536 bytes"));
}

TEST(Recipe, RefusesANewerFormatBeforeAnythingElse) {
  EXPECT_THAT(refusal_of_recipe("later.key = 1\nformat = 2"), HasSubstr("format 2"));
}

}  // namespace
}  // namespace cull
