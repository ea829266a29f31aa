// The file that `bake` writes: a signature, the format, a digest of the rest, and a Zstandard frame
// that holds the content.
#pragma once

#include <filesystem>
#include <string>

#include "libcull/methods/pvs/packed_sets.h"
#include "libcull/scene/scene.h"

namespace cull::pvs {

inline constexpr uint64_t kPvsFormat = 1;

struct BakedSets {
  std::string scene_digest;
  uint32_t item_count = 0;
  double smallest_occluder = 0;
  double smallest_hole = 0;
  CellLayout layout;
  std::vector<CellKey> cells;
  PackedSets sets;
};

std::string to_file_bytes(const BakedSets& baked);

/// Throws InputError if writing there would lose a file of another kind.
void check_replaceable(const std::filesystem::path& path);

/// These throw InputError for anything else.
BakedSets from_file_bytes(std::string_view bytes);
BakedSets from_content(std::string_view content);
/// Also if it was baked from another scene. Errors name the file.
BakedSets read_baked_sets(const std::filesystem::path& path, const Scene& scene);

}  // namespace cull::pvs
