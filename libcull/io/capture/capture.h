// One frame of an engine, as a graphics debugger exports it. docs/captures.md describes the files.
#pragma once

#include <Eigen/Geometry>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "libcull/io/capture/depth_image.h"

namespace cull {

inline constexpr int kCaptureFormat = 1;

enum class DepthEncoding : uint8_t { standard, reverse, linear };
inline constexpr std::array<std::string_view, 3> kEncodingNames{"standard", "reverse", "linear"};

inline std::string_view name_of(DepthEncoding encoding) {
  return kEncodingNames[static_cast<size_t>(encoding)];
}

/// What stored values mean.
struct DepthMeaning {
  DepthEncoding encoding = DepthEncoding::reverse;
  double scale = 1;  ///< A linear value times this is a distance along the view axis.

  bool operator==(const DepthMeaning&) const = default;
};

/// Texels, counted from the first stored row.
struct TextureArea {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// How points and stored depths relate: clip = projection * view * point.
struct Conventions {
  Eigen::Matrix4d projection = Eigen::Matrix4d::Identity();
  std::optional<Eigen::Matrix4d> view;  ///< None if it is part of `projection`.
  bool clip_y_down = false;
  double clip_z_min = 0;  ///< 0, or -1 for OpenGL.
  /// How far right and down, in pixels, the depth was drawn from where the matrices put it.
  Eigen::Vector2d jitter = Eigen::Vector2d::Zero();
  DepthMeaning depth;
  bool starts_at_bottom = false;        ///< Whether the first stored row is the image's bottom.
  std::optional<TextureArea> viewport;  ///< None for the whole texture.
};

/// A box or a sphere in an object's own space.
struct CapturedBound {
  Eigen::Vector3d centre;
  Eigen::Vector3d half_sizes;  ///< Each is the radius of a sphere.
  bool is_sphere = false;
  bool is_drawn = false;
};

using CapturedTransform = Eigen::Matrix<double, 3, 4>;

struct CapturedObjects {
  std::vector<CapturedBound> bounds;
  std::vector<CapturedTransform> transforms;  ///< To the world: one for each bound, or none.
  std::vector<std::string> names;             ///< Likewise.

  [[nodiscard]] const CapturedTransform* transform_of(size_t object) const {
    return transforms.empty() ? nullptr : &transforms[object];
  }
  /// Its index if it has no name.
  [[nodiscard]] std::string name_of(size_t object) const {
    return names.empty() || names[object].empty() ? std::to_string(object) : names[object];
  }
};

struct CapturedPyramid {
  std::vector<DepthImage> levels;  ///< Finest first, with rows in the depth's order.
  DepthMeaning meaning;
  /// If set, a pixel's texel in level n is its position shifted right by this plus n, or the last
  /// one. If not, every level is stretched over the pixels, as a sampler sees it.
  std::optional<int> first_shift;
  bool covers_texture = false;  ///< Otherwise just the viewport.
};

struct Capture {
  std::string source;  ///< For messages.
  Conventions conventions;
  std::vector<DepthImage> samples;  ///< One image of depth for each sample of a pixel.
  /// From a pixel's top left corner. If empty, Vulkan's, measured from the first stored row.
  std::vector<Eigen::Vector2d> sample_positions;
  std::optional<double> tolerance;
  CapturedObjects objects;
  CapturedPyramid pyramid;

  [[nodiscard]] TextureArea viewport() const {
    return conventions.viewport.value_or(
        TextureArea{0, 0, samples.front().width, samples.front().height});
  }
};

/// Gives the bytes of a file that a capture names, or throws InputError with the cause alone.
using FileSource = std::function<std::string(const std::string& name)>;

/// Whether a path names a TOML file, or a folder with a capture.toml.
bool is_capture(const std::filesystem::path& path);
/// Reads a capture.toml, or that of a folder, and the files it names. Throws InputError.
Capture read_capture(std::filesystem::path path);
/// The same from memory. The caller adds the file's name to errors.
Capture parse_capture(std::string_view toml, const FileSource& files);

/// Writes capture.toml and its files. The TOML goes first and returns last, so that a folder never
/// holds a capture mixed from two. The pyramid is left out.
void write_capture(const Capture& capture, Container container,
                   const std::filesystem::path& folder);

}  // namespace cull
