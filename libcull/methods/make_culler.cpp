// The one place that knows every method.
#include "libcull/methods/advice.h"
#include "libcull/methods/chain/chain_culler.h"
#include "libcull/methods/culler.h"
#include "libcull/methods/hzb/hzb_culler.h"
#include "libcull/methods/portals/portal_culler.h"
#include "libcull/methods/pvs/pvs_culler.h"
#include "libcull/methods/queries/query_culler.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/shader_culler.h"
#include "libcull/methods/software/software_culler.h"

namespace cull {

std::unique_ptr<Culler> make_culler(const Recipe& recipe, Backend& backend, raster::Ids ids) {
  check_recipe(recipe);
  if (!recipe.after.empty()) return make_chain_culler(recipe, backend, ids);
  switch (recipe.method) {
    case Method::external:
      return recipe.external(backend);
    case Method::queries:
    case Method::rays:
      return make_query_culler(recipe, backend);
    case Method::software:
      return make_software_culler(recipe);
    case Method::portals:
      return make_portal_culler(recipe);
    case Method::pvs:
      return make_pvs_culler(recipe);
    case Method::hzb:
    case Method::frustum:
      break;
  }
  return (recipe.shader ? make_shader_culler : make_hzb_culler)(recipe, backend, ids);
}

MethodAdvice advice_of(Method method) {
  if (method == Method::queries) return queries_advice();
  if (method == Method::rays) return rays_advice();
  if (method == Method::software) return software_advice();
  if (method == Method::portals) return portal_advice();
  if (method == Method::pvs) return pvs_advice();
  return {};
}

}  // namespace cull
