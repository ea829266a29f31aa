#include <cstdio>

#include "libcull/analysis/job.h"
#include "libcull/methods/function_recipe.h"
#include "libcull/report/summary_text.h"

namespace {

bool judges_both_recipes() {
  const cull::Recipe nothing = cull::function_recipe("nothing", [](const cull::FrameView& frame) {
    return cull::Selection{cull::ItemSet(frame.items.count())};
  });
  const cull::Job job({.scene = "city",
                       .timeline = {.size = {320, 180}, .frames = 3},
                       .recipes = {"two-phase", "nothing"},
                       .own_recipes = {{"nothing", nothing}}});
  const cull::Result result = job.run();
  std::puts(cull::summary_text(result, job.options(), "cullcheck").c_str());
  return result.passes(result.recipes[0]) && !result.passes(result.recipes[1]);
}

}  // namespace

int main() try { return judges_both_recipes() ? 0 : 1; } catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
