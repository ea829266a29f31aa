#pragma once

#include <string>
#include <string_view>

/// Assimp reads some damaged or unsupported input without a word, or allocates for whatever count
/// a header states. These throw InputError for such input before it gets there.
namespace cull::assimp {

void check_ply(std::string_view bytes);
void check_stl(std::string_view bytes);
void check_mtl(std::string_view text);

/// Assimp skips an indented line or a vertex of an unusual form, which shifts every later index.
/// Gives the text with neither.
std::string tidy_obj(std::string_view text);

}  // namespace cull::assimp
