#pragma once

#include <memory>

#include "libcull/backend/backend.h"

namespace cull {

/// The CPU backend, except that within one view its workspaces make each different depth image and
/// pyramid only once between them. Each still counts the work as its own.
std::unique_ptr<Backend> make_sharing_backend();

}  // namespace cull
