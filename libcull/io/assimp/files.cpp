#include "libcull/io/assimp/files.h"

#include <assimp/MemoryIOWrapper.h>

#include "libcull/io/assimp/prechecks.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/scene/error_place.h"

namespace cull::assimp {

Files::Files(std::filesystem::path folder, const std::string& name, std::string bytes)
    : folder_(std::move(folder)) {
  contents_[name] = std::move(bytes);
}

Assimp::IOStream* Files::Open(const char* name, const char* /*mode*/) {
  if (!contents_.contains(name)) {
    std::string library;
    try {
      library = read_scene_bytes(referenced_path(folder_, name));
    } catch (const InputError&) {
      missing_.emplace_back(name);
      return nullptr;
    }
    naming_errors([&] { return name; }, [&] { check_mtl(library); });
    contents_[name] = std::move(library);
  }
  const std::string& bytes = contents_[name];
  return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

void Files::Close(Assimp::IOStream* stream) {
  delete stream;
}

}  // namespace cull::assimp
