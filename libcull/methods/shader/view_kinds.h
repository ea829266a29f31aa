// The kinds of view that an engine may never have, as `shader.unsupported_views` names them.
#pragma once

#include "libcull/methods/recipe/recipe.h"
#include "libcull/scene/view.h"

namespace cull {

void check_view_kinds(const ShaderRecipe& shader);

/// The first kind that the view is of and the recipe's shader is not meant for, or else empty.
std::string_view unsupported_kind(const Recipe& recipe, const View& view);

/// A far plane for a made-up perspective view: infinite, unless the shader needs one.
double far_plane_for(const Recipe& recipe, double near);

}  // namespace cull
