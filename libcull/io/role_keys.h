#pragma once

#include <array>

#include "libcull/scene/scene.h"

namespace cull {

/// The custom property that gives a node a role, in any format.
struct RoleKey {
  const char* key;
  bool Roles::* role;
};

inline constexpr std::array kRoleKeys{
    RoleKey{"occluder", &Roles::occluder}, RoleKey{"proxy", &Roles::proxy},
    RoleKey{"mover", &Roles::mover}, RoleKey{"never_cull", &Roles::never_cull}};

}  // namespace cull
