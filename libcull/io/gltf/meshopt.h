#pragma once

#include <string>
#include <string_view>

#include "libcull/io/decoding_budget.h"
#include "libcull/io/gltf/field.h"

namespace cull::gltf {

/// Decompresses a buffer view; `extension` is its EXT_ or KHR_meshopt_compression object.
std::string decode_meshopt(Field extension, std::string_view compressed, DecodingBudget& budget);

}  // namespace cull::gltf
