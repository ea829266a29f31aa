#include "datasets/generators/vehicles.h"

#include "datasets/generators/solids.h"

namespace cull::generators {
namespace {

/// A point of a vehicle's outline, seen from the side.
struct BodyStation {
  float along;  ///< From 0 at the nose to 1 at the tail.
  float top;    ///< As a share of the height.
};

struct Bodywork {
  float length;
  float width;
  float height;
  float waist;  ///< The height above which the sides lean in.
  float wheel_radius;
};

void add_body(Mesh& mesh, const Bodywork& body, const std::vector<BodyStation>& outline) {
  const float floor = 0.7F * body.wheel_radius;
  const float side = body.width / 2;
  std::vector<Ring> sections;
  for (const BodyStation& station : outline) {
    const float x = (station.along - 0.5F) * body.length;
    const float top = station.top * body.height;
    const float waist = std::min(body.waist, top - 0.1F);
    const float roof = side - 0.08F - 0.2F * std::min(top - waist, 0.7F);
    sections.push_back({{x, floor, 0.05F - side},
                        {x, waist, -side},
                        {x, top, -roof},
                        {x, top, roof},
                        {x, waist, side},
                        {x, floor, side - 0.05F}});
  }
  add_loft(mesh, sections);
}

Mesh make_vehicle(const Bodywork& body, const std::vector<BodyStation>& outline) {
  Mesh mesh;
  add_body(mesh, body, outline);
  const float radius = body.wheel_radius;
  for (const float end : {-1.0F, 1.0F}) {
    add_block(mesh, {end * body.length / 2, radius, 0}, {0.2F, 0.16F, body.width - 0.04F});
    for (const float side : {-1.0F, 1.0F}) {
      add_lathe(mesh, {end * 0.31F * body.length, radius, side * (body.width / 2 - 0.2F)},
                {{radius, 0}, {radius, 0.23F}, {0.5F * radius, 0.26F}}, 10, {0, 0, side});
    }
  }
  for (const float side : {-1.0F, 1.0F}) {
    const Point mirror((outline[2].along - 0.5F) * body.length, body.waist, side * body.width / 2);
    add_block(mesh, mirror, {0.08F, 0.14F, 0.3F});
  }
  return mesh;
}

}  // namespace

Mesh make_car(Random& random) {
  const Bodywork body{random.real(3.8, 4.6), random.real(1.65, 1.85), random.real(1.35, 1.6), 0.85F,
                      0.32F};
  const float roof_end = random.real(0.66, 0.86);
  return make_vehicle(body, {{0, 0.42F},
                             {0.05F, 0.54F},
                             {0.27F, 0.62F},
                             {0.42F, 0.98F},
                             {roof_end, 1},
                             {roof_end + 0.12F, 0.66F},
                             {1, 0.6F}});
}

Mesh make_van(Random& random) {
  const Bodywork body{4.6F, 1.9F, random.real(1.95, 2.5), 1.15F, 0.36F};
  return make_vehicle(
      body, {{0, 0.36F}, {0.04F, 0.48F}, {0.16F, 0.55F}, {0.3F, 0.95F}, {0.38F, 1}, {1, 1}});
}

Mesh make_bus(Random& random) {
  const Bodywork body{random.real(10, 11.8), 2.5F, random.real(2.9, 3.3), 1.3F, 0.5F};
  Mesh mesh = make_vehicle(body, {{0, 0.45F}, {0.02F, 0.93F}, {0.05F, 1}, {0.98F, 1}, {1, 0.9F}});
  add_block(mesh, {1, body.height, 0}, {2.5F, 0.3F, 1.5F});
  for (int pillar = -3; pillar <= 3; ++pillar) {
    add_block(mesh, {0.13F * body.length * pillar, body.waist, 0},
              {0.15F, body.height - body.waist - 0.3F, body.width - 0.04F});
  }
  return mesh;
}

}  // namespace cull::generators
