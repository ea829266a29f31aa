#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "libcull/rays/ray_scene.h"
#include "libcull/scene/screen_box.h"

namespace cull {

class RayMesh;

/// The rays through one sample of each of a few neighbouring pixels.
struct RayBlock {
  static constexpr int kColumns = 8;
  static constexpr int kRows = 4;
  static constexpr int kRays = kColumns * kRows;

  /// Column by column, so that the rays of one register lie close together.
  static constexpr int ray_at(int column, int row) { return column * kRows + row; }

  int left;
  int top;
  int sample;
};

/// The rays of a block that pass through one blended triangle before anything opaque.
struct BlendedHit {
  uint32_t object;
  uint32_t triangle;
  uint32_t rays;
};

/// A mesh whose box a block's rays enter.
struct BoxEntry {
  float distance;
  uint32_t target;
};

struct BlockHits {
  std::array<uint32_t, RayBlock::kRays> objects;  ///< The nearest opaque one, or kNoObject.
  std::array<uint32_t, RayBlock::kRays> triangles;
  std::vector<BlendedHit> blended;
  std::vector<BoxEntry> waiting;  ///< Only to spare the next block an allocation.
};

/// The rays through one view's samples. They all leave one eye, so a list of the objects' boxes on
/// the screen, nearest first, does the work of a hierarchy over the objects with nothing to refit.
/// Embree traces each mesh in its own space, into which rays are carried in doubles.
class ViewRays {
 public:
  static constexpr int kTileWidth = 64;
  static constexpr int kTileHeight = 32;

  /// An object that rays may reach.
  struct Candidate {
    ScreenBox box;
    uint32_t target;
    float tile_entry = -1;  ///< How soon a ray of the tile can reach it, once that has been asked.
  };

  /// The rays in one object's space. The origin varies with the pixel if the view is orthographic,
  /// and otherwise the direction does. The fourth lanes repeat the third.
  struct Target {
    Eigen::Array<double, 4, 3> varying;  ///< Its columns are for x, y and 1, in pixels.
    Eigen::Array4f fixed;
    float room;  ///< What boxes are grown by, for the rounding of the rays.
    const RayMesh* mesh;
    uint32_t object;
    bool is_blended;

    [[nodiscard]] Eigen::Array4f varying_at(const Eigen::Vector2d& pixel) const {
      return (varying.col(0) * pixel.x() + varying.col(1) * pixel.y() + varying.col(2))
          .cast<float>();
    }
  };

  /// The meshes must last until the next call.
  void aim(const RayMeshes& meshes, const View& view);

  /// Nearest first, for the tile with this top left pixel.
  void list_candidates(int left, int top, std::vector<Candidate>& candidates) const;
  /// Takes the candidates of the block's tile. Any number of threads may trace at once.
  void trace(const RayBlock& block, std::span<Candidate> candidates, BlockHits& hits) const;

 private:
  View view_;
  bool has_sixteen_lanes_ = false;
  std::vector<Target> targets_;
  std::vector<std::vector<Candidate>> rows_;  ///< For each row of tiles, nearest first.
};

}  // namespace cull
