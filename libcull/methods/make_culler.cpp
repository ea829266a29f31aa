// The one place that knows every method.
#include "libcull/methods/advice.h"
#include "libcull/methods/culler.h"
#include "libcull/methods/hzb/hzb_culler.h"
#include "libcull/methods/queries/query_culler.h"
#include "libcull/methods/recipe/setting.h"

namespace cull {

std::unique_ptr<Culler> make_culler(const Recipe& recipe, Backend& backend, raster::Ids ids) {
  if (recipe.method == Method::external) return recipe.external(backend);
  check_recipe(recipe);
  if (recipe.method == Method::queries || recipe.method == Method::rays) {
    return make_query_culler(recipe);
  }
  return make_hzb_culler(recipe, backend, ids);
}

MethodAdvice advice_of(Method method) {
  if (method == Method::queries) return queries_advice();
  if (method == Method::rays) return rays_advice();
  return {};
}

}  // namespace cull
