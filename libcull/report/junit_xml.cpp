#include "libcull/report/junit_xml.h"

#include <pugixml.hpp>
#include <sstream>

#include "libcull/report/summary_text.h"
#include "libcull/report/synopsis/synopsis.h"

namespace cull {
namespace {

void add_junit_totals(pugi::xml_node node) {
  for (const auto& [total, query] : {std::pair("tests", ".//testcase"),
                                     {"failures", ".//failure"},
                                     {"errors", ".//error"},
                                     {"skipped", ".//skipped"}}) {
    node.append_attribute(total) = node.select_nodes(query).size();
  }
}

void add_junit_suite(pugi::xml_node suites, const Synopsis& synopsis,
                     const RecipeSynopsis& recipe) {
  pugi::xml_node suite = suites.append_child("testsuite");
  suite.append_attribute("name") = recipe.name.c_str();
  const auto add_case = [&](const std::string& name) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = ("cullcheck." + recipe.name).c_str();
    test.append_attribute("name") = name.c_str();
    return test;
  };
  const auto add_outcome = [](pugi::xml_node test, const char* kind, const std::string& message) {
    pugi::xml_node outcome = test.append_child(kind);
    outcome.append_attribute("message") = message.c_str();
    return outcome;
  };

  const pugi::xml_node false_culls = add_case("false culls");
  if (recipe.failing_pops > 0) {
    add_outcome(false_culls, "failure", recipe.verdict).text() =
        false_culls_text(recipe, RecipeResult::kMostListed).c_str();
  }
  if (synopsis.has_min_efficiency) {
    const pugi::xml_node efficiency = add_case("efficiency");
    if (!recipe.inefficiency.empty()) add_outcome(efficiency, "failure", recipe.inefficiency);
  }
  for (const std::string& entry : recipe.accepted.lines) {
    add_outcome(add_case("accepted: " + entry), "skipped", "accepted by the baseline");
  }
  for (const std::string& entry : recipe.mended.lines) add_case("mended: " + entry);

  std::string output = fmt::format("{}\n{}\n", synopsis.setting, recipe.verdict);
  if (!recipe.baseline.empty()) output += fmt::format("Baseline: {}\n", recipe.baseline);
  output += remarks_on(recipe);
  for (const std::string& note : synopsis.notes) output += note + "\n";
  suite.append_child("system-out").text() = output.c_str();
  add_junit_totals(suite);
}

}  // namespace

std::string junit_xml(std::string_view result_json) {
  const Synopsis synopsis = synopsis_of(result_json);
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  suites.append_attribute("name") = ("cullcheck " + synopsis.scene).c_str();
  for (const RecipeSynopsis& recipe : synopsis.recipes) add_junit_suite(suites, synopsis, recipe);
  add_junit_totals(suites);
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace cull
