#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/io/decoding_budget.h"
#include "libcull/io/gltf/field.h"
#include "libcull/io/gltf/uri.h"
#include "raster/alpha_mask.h"

namespace cull::gltf {

/// A glTF or GLB file's JSON, and the data behind it. Data is fetched when first asked for, from
/// any thread, so what does not change visibility is never read and need not exist.
class Document {
 public:
  /// `bytes` must outlive the document.
  Document(std::string_view bytes, FileReader read_file, Limit decoded_bytes);
  ~Document();

  [[nodiscard]] Field root() const { return Field(*json_); }
  DecodingBudget& budget() { return budget_; }

  /// These take a field that holds an index. A compressed view comes decompressed.
  std::string_view view_bytes(Field view_index);
  std::shared_ptr<const raster::AlphaImage> alpha_image(Field image_index);

 private:
  template <class Value>
  struct Lazy {
    std::mutex mutex;
    std::optional<Value> value;

    template <class Make>
    const Value& get(const Make& make) {
      const std::lock_guard lock(mutex);
      return value ? *value : value.emplace(make());
    }
  };

  std::string_view buffer_bytes(Field buffer_index);
  /// `range` has a buffer, a byteOffset and a byteLength.
  std::string_view range_bytes(Field range);
  std::string uri_bytes(Field uri);

  std::unique_ptr<nlohmann::json> json_;
  std::optional<std::string_view> binary_chunk_;
  FileReader read_file_;
  DecodingBudget budget_;
  std::vector<Lazy<std::string>> buffers_;
  std::vector<Lazy<std::string>> decompressed_views_;
  std::vector<Lazy<std::shared_ptr<const raster::AlphaImage>>> images_;
};

}  // namespace cull::gltf
