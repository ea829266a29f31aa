#include "libcull/methods/pvs/pvs_file.h"

#include <zstd.h>

#include <climits>
#include <fstream>

#include "libcull/methods/digest.h"
#include "libcull/methods/pvs/byte_stream.h"
#include "libcull/scene/clusters.h"
#include "libcull/scene/error_place.h"

namespace cull::pvs {
namespace {

constexpr std::string_view kSignature = "cullcheck pvs\n";
constexpr Limit kBakedByteLimit{uint64_t{1} << 32, "bytes of baked sets"};

std::string content_of(const BakedSets& baked) {
  std::string content;
  put_record(content, baked.scene_digest);
  put_number(content, baked.item_count);
  const CellLayout& layout = baked.layout;
  for (const double real : {baked.smallest_occluder, baked.smallest_hole, layout.unit})
    put_real(content, real);
  for (int axis = 0; axis < 3; ++axis) {
    put_real(content, layout.region.min()[axis]);
    put_real(content, layout.region.max()[axis]);
  }
  put_number(content, layout.levels);
  // The octree's shape, as the answers that lead to its cells.
  (void)layout.all_cells([&](const CellKey& cube) {
    const bool is_cell = baked.cells[baked.sets.cell_holding(cube.corner)] == cube;
    put_number(content, is_cell ? 1 : 0);
    return is_cell;
  });
  put_number(content, static_cast<uint64_t>(baked.sets.storage()));
  return content + baked.sets.bytes();
}

std::string read_whole(const std::filesystem::path& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot read the baked sets: {}", error.message());
  kBakedByteLimit.check(size);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw InputError("cannot read the baked sets");
  return bytes;
}

}  // namespace

std::string to_file_bytes(const BakedSets& baked) {
  constexpr int kLevel = 15;
  const std::string content = content_of(baked);
  kBakedByteLimit.check(content.size());
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  const size_t size =
      ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(), kLevel);
  if (ZSTD_isError(size) != 0)
    throw SystemError("cannot compress the baked sets: {}", ZSTD_getErrorName(size));
  frame.resize(size);

  std::string bytes(kSignature);
  put_number(bytes, kPvsFormat);
  put_record(bytes, digest_of(frame));
  return bytes + frame;
}

void check_replaceable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return;
  std::string start(kSignature.size(), '\0');
  if (std::filesystem::is_regular_file(path, ignored)) {
    start.resize(
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  }
  if (!kSignature.starts_with(start))
    throw InputError("{} exists and holds no baked sets, so it is not replaced", path.string());
}

BakedSets from_content(std::string_view content) {
  ByteReader reader(content);
  BakedSets baked{.scene_digest = std::string(reader.record()),
                  .item_count = static_cast<uint32_t>(reader.number(kItemLimit.most)),
                  .smallest_occluder = reader.real(),
                  .smallest_hole = reader.real(),
                  .layout = {.unit = reader.real()}};
  ByteReader::require(baked.smallest_occluder >= 0 && baked.smallest_hole >= 0 &&
                      baked.smallest_hole <= kLargestCoordinate);
  for (int axis = 0; axis < 3; ++axis) {
    baked.layout.region.min()[axis] = reader.real();
    baked.layout.region.max()[axis] = reader.real();
  }
  baked.layout.levels = static_cast<int>(reader.number(INT_MAX));
  baked.layout.check();
  // Each cell of the highest level takes a byte at least.
  const Eigen::Array3d highest =
      (baked.layout.unit_counts().cast<double>() / (1 << baked.layout.levels)).array().ceil();
  ByteReader::require(highest.prod() <= static_cast<double>(content.size()));
  baked.cells =
      baked.layout.all_cells([&](const CellKey& /*cube*/) { return reader.number(1) == 1; });
  const auto storage =
      static_cast<PvsStorage>(reader.number(static_cast<uint64_t>(PvsStorage::hierarchy)));
  baked.sets = PackedSets(std::string(reader.rest()), baked.cells, baked.item_count, storage);
  return baked;
}

BakedSets from_file_bytes(std::string_view bytes) {
  if (!bytes.starts_with(kSignature)) throw InputError("this is no file that cullcheck bake wrote");
  ByteReader reader(bytes.substr(kSignature.size()));
  if (const uint64_t format = reader.number(); format != kPvsFormat) {
    throw InputError("these are baked sets of format {}, and this cullcheck reads format {}",
                     format, kPvsFormat);
  }
  const std::string_view digest = reader.record();
  const std::string_view frame = reader.rest();
  ByteReader::require(digest == digest_of(frame));
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  ByteReader::require(size <= kBakedByteLimit.most);
  std::string content(size, '\0');
  ByteReader::require(ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size()) ==
                      size);
  return from_content(content);
}

BakedSets read_baked_sets(const std::filesystem::path& path, const Scene& scene) {
  return naming_errors(
      [&] { return path.string(); },
      [&] {
        BakedSets baked = from_file_bytes(read_whole(path));
        if (baked.scene_digest != digest_of(scene) || baked.item_count != count_clusters(scene)) {
          throw InputError(
              "it was baked from another scene, or with another --unit or --role; bake again");
        }
        return baked;
      });
}

}  // namespace cull::pvs
