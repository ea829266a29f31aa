#pragma once

#include <cstdint>
#include <vector>

#include "libcull/shaders/source_files.h"

namespace cull::shaders {

using Spirv = std::vector<uint32_t>;

/// An adapter is a function, to which we add the inputs and `main`.
enum class Adapter : uint8_t { none, test, reduce };

struct Source {
  std::filesystem::path file;  ///< SPIR-V by its first word, HLSL by its extension, or else GLSL.
  Adapter adapter = Adapter::none;
  std::string entry = "main";
  /// Searched after the including file's own folder, and before our embedded headers.
  std::vector<std::filesystem::path> include_folders;
  std::map<std::string, std::string> defines;
};

/// Throws InputError with the compiler's first errors, each with its file and line.
Spirv compile(const Source& source, SourceFiles& files);

}  // namespace cull::shaders
