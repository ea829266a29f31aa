#pragma once

#include "datasets/generators/floor_plan.h"
#include "datasets/generators/furniture.h"
#include "datasets/generators/scene_builder.h"

namespace cull::generators {

/// Puts a large piece in each corner of a room, and offers 25 places for smaller ones.
class Furnisher {
 public:
  Furnisher(SceneBuilder& builder, Random& random) : builder_(builder), random_(random) {}

  void furnish(const Room& room);

 private:
  /// `spot` is on the floor with its back to a wall, which lies towards -Z.
  void furnish_corner(const Transform& spot);

  SceneBuilder& builder_;
  Random& random_;

  Kind table_ = builder_.add_kind("table", 4, make_table);
  Kind cabinet_ = builder_.add_kind("cabinet", 4, make_cabinet);
  Kind bookcase_ = builder_.add_kind("bookcase", 4, make_bookcase);
  Kind sofa_ = builder_.add_kind("sofa", 3, make_sofa);
  Kind chair_ = builder_.add_kind("chair", 4, make_chair);
  Kind lamp_ = builder_.add_kind("lamp", 3, make_floor_lamp);
  Kind plant_ = builder_.add_kind("plant", 6, make_pot_plant);
  Kind monitor_ = builder_.add_kind("monitor", 3, make_monitor);
  Kind vase_ = builder_.add_kind("vase", 8, make_vase);
  Kind books_ = builder_.add_kind("books", 8, make_books);
  Kind cushion_ = builder_.add_kind("cushion", 4, make_cushion);
  Kind picture_ = builder_.add_kind("picture", 8, make_picture);
  Kind pendant_ = builder_.add_kind("pendant", 3, make_pendant);
};

}  // namespace cull::generators
