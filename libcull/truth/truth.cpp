#include "libcull/truth/truth.h"

#include <algorithm>

#include "libcull/scene/view_geometry.h"
#include "libcull/truth/traced_image.h"

namespace cull {
namespace {

bool is_glimpsed(const TracedImage::Glimpse& glimpse, int x, int y) {
  return (glimpse.rays >> TracedImage::ray_at(x, y) & 1) != 0;
}

}  // namespace

Ray ray_through(const View& view, const Eigen::Vector2d& pixel) {
  const Eigen::Vector3d lateral = view.axes.leftCols<2>() * window_point(view, pixel);
  const Eigen::Vector3d forward = -view.axes.col(2);
  if (view.orthographic) return {view.eye + lateral, forward, view.near, view.far};
  return {view.eye, forward + lateral, view.near, view.far};
}

Truth::Truth() : image_(std::make_unique<TracedImage>()) {}
Truth::~Truth() = default;
Truth::Truth(Truth&&) noexcept = default;
Truth& Truth::operator=(Truth&&) noexcept = default;

void Truth::trace(RayScene& rays, const Items& items, const View& view) {
  begin(rays, items, view);
  image_->request_all();
  trace_requested();
}

void Truth::begin(RayScene& rays, const Items& items, const View& view) {
  image_->begin(rays.posed_meshes(), items, view);
  pixels_.assign(items.count(), 0);
}

void Truth::request(const Eigen::AlignedBox2i& pixels) {
  const int last_row = std::min(pixels.max().y() / RayBlock::kRows, image_->rows() - 1);
  const int last_column = std::min(pixels.max().x() / RayBlock::kColumns, image_->columns() - 1);
  for (int row = std::max(pixels.min().y(), 0) / RayBlock::kRows; row <= last_row; ++row) {
    for (int column = std::max(pixels.min().x(), 0) / RayBlock::kColumns; column <= last_column;
         ++column) {
      image_->request(column, row);
    }
  }
}

void Truth::request_grid(int side, int64_t turn) {
  // Each turn moves along a diagonal, so that `side` turns cross every row and every column.
  const auto first_column = static_cast<int>(turn % side);
  const auto first_row = static_cast<int>((turn + turn / side) % side);
  for (int row = first_row; row < image_->rows(); row += side) {
    for (int column = first_column; column < image_->columns(); column += side) {
      image_->request(column, row);
    }
  }
}

void Truth::trace_requested() {
  image_->trace_requested(pixels_);
}

void Truth::estimate_pixels(uint32_t item, uint32_t samples) {
  pixels_[item] = std::max(pixels_[item], samples);
}

uint64_t Truth::rays_traced() const {
  return image_->rays_traced();
}

uint32_t Truth::opaque_at(int x, int y, int sample) const {
  return image_->opaque_at(x, y, sample);
}

bool Truth::sees(uint32_t item, int x, int y, int sample) const {
  return opaque_at(x, y, sample) == item ||
         std::ranges::any_of(image_->glimpses_at(x, y, sample), [&](const auto& glimpse) {
           return glimpse.item == item && is_glimpsed(glimpse, x, y);
         });
}

std::vector<uint32_t> Truth::blended_at(int x, int y, int sample) const {
  std::vector<uint32_t> items;
  for (const TracedImage::Glimpse& glimpse : image_->glimpses_at(x, y, sample)) {
    if (is_glimpsed(glimpse, x, y)) items.push_back(glimpse.item);
  }
  return items;
}

}  // namespace cull
