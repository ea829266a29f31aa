#pragma once

#include <memory>

#include "raster/target.h"

namespace cull {

/// A depth image on a device. It is copied to the host when first asked for.
class RemoteDepth {
 public:
  virtual ~RemoteDepth() = default;
  /// Starts the copy behind the work recorded so far. Asked for later, it would wait for all the
  /// frames recorded since.
  virtual void prefetch() = 0;
  virtual const raster::Target& image() = 0;
};

/// Acts as a pointer to a depth image, wherever that is. Comparing fetches nothing; following or
/// converting it does.
class DepthRef {
 public:
  DepthRef(const raster::Target* image = nullptr) : image_(image) {}
  explicit DepthRef(std::shared_ptr<RemoteDepth> remote) : remote_(std::move(remote)) {}

  operator const raster::Target*() const { return remote_ ? &remote_->image() : image_; }
  const raster::Target* operator->() const { return *this; }
  bool operator==(const DepthRef&) const = default;
  bool operator==(const raster::Target* image) const { return *this == DepthRef(image); }
  bool operator==(std::nullptr_t) const { return *this == DepthRef(); }

  /// Null for an image in host memory.
  [[nodiscard]] const std::shared_ptr<RemoteDepth>& remote() const { return remote_; }

 private:
  const raster::Target* image_ = nullptr;
  std::shared_ptr<RemoteDepth> remote_;
};

}  // namespace cull
