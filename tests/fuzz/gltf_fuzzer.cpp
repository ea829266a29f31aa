#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>

#include "libcull/io/gltf/reader.h"
#include "libcull/io/gltf/writer.h"
#include "libcull/scene/clusters.h"
#include "libcull/scene/pose.h"
#include "libcull/scene/summary.h"
#include "libcull/scene/validate.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

cull::Scene read_without_files(std::string_view bytes, uint64_t decoded_bytes) {
  const auto no_file = [](const std::string& /*path*/) -> std::string {
    throw cull::InputError("the fuzzer opens no files");
  };
  cull::Scene scene = cull::gltf::read_scene(bytes, no_file, {decoded_bytes, "bytes"});
  cull::validate(scene);
  return scene;
}

std::vector<nlohmann::json*> values_near_top(nlohmann::json& root) {
  constexpr size_t kMostValues = 4096;
  std::vector<nlohmann::json*> values{&root};
  for (size_t next = 0; next < values.size() && values.size() < kMostValues; ++next) {
    if (!values[next]->is_structured()) continue;
    for (nlohmann::json& child : *values[next]) values.push_back(&child);
  }
  return values;
}

void mutate_gltf_value(nlohmann::json& root, std::minstd_rand& random) {
  const std::vector<nlohmann::json*> values = values_near_top(root);
  nlohmann::json& value = *values[random() % values.size()];
  constexpr double kEdges[] = {-1, 0.5, 255, 5121, 5123, 5126, 65535, 0x1p24, 0x1p32, 1e15, 1e300};
  const auto choice = random() % 4;
  if (choice == 0) {
    value = nlohmann::json(*values[random() % values.size()]);
  } else if (choice == 1 && value.is_number()) {
    value = kEdges[random() % std::size(kEdges)];
  } else if (value.is_number()) {
    value = random() % 16;
  } else if (value.is_string() && !value.get_ref<std::string&>().empty()) {
    auto& text = value.get_ref<std::string&>();
    text[random() % text.size()] = "/+9AQfgw"[random() % 8];
  } else {
    value = nullptr;
  }
}

}  // namespace

/// Most changes to bytes only break the JSON, so most mutations change a value instead.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  nlohmann::json root = nlohmann::json::parse(data, data + size, nullptr, false);
  if (!root.is_object() || random() % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);
  mutate_gltf_value(root, random);
  const std::string text = root.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  if (text.size() > max_size) return size;
  std::ranges::copy(text, data);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr uint64_t kKeepsRunsShort = 1 << 18;
  cull::Scene scene;
  std::string exported;
  try {
    scene = read_without_files({reinterpret_cast<const char*>(data), size}, kKeepsRunsShort);
    cull::split_into_clusters(scene);
    cull::summarize(scene, 0.5);
    cull::Pose(scene).choose_detail({});
    exported = cull::gltf::encode_scene(scene, cull::gltf::BufferPlace::data_uri).json;
  } catch (const cull::InputError&) {
    return 0;
  }
  // Whatever could be exported must load again, with the same objects.
  const cull::Scene again = read_without_files(exported, cull::kDecodedByteLimit.most);
  if (again.objects.size() != scene.objects.size()) std::abort();
  return 0;
}
