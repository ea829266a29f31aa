#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "raster/draw.h"
#include "raster/instruction_set.h"
#include "raster/target.h"

namespace cull::raster {

struct Stages;

enum class Load : uint8_t { clear, keep };

/// Draws depth and ids. The nearer surface wins and then the lower id, so the result does not
/// depend on the order of draws, the number of threads or the instruction set.
class Rasterizer {
 public:
  explicit Rasterizer(InstructionSet set = best_instruction_set());
  ~Rasterizer();
  Rasterizer(const Rasterizer&) = delete;
  Rasterizer& operator=(const Rasterizer&) = delete;

  /// Returns the number of fragments, before the depth and alpha tests.
  uint64_t draw(std::span<const Draw> draws, Load load, Target& target);

 private:
  struct Worker;
  uint64_t draw_sample(std::span<const Draw> draws, Load load, int sample, Target& target);

  const Stages* stages_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

struct Fragment {
  int x;
  int y;
  int sample;
  float depth;
};

/// Visits every fragment of one draw, with no depth test, on the calling thread.
void for_each_fragment(const Draw& draw, const Viewport& viewport,
                       const std::function<void(const Fragment&)>& visit,
                       InstructionSet set = best_instruction_set());

}  // namespace cull::raster
