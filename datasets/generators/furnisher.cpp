#include "datasets/generators/furnisher.h"

namespace cull::generators {

void Furnisher::furnish(const Room& room) {
  for (int turns = 0; turns < 4; ++turns) {
    const double to_wall = ((turns % 2 == 0 ? room.depth : room.width) - kWallThickness) / 2;
    const double to_corner = ((turns % 2 == 0 ? room.width : room.depth) - kWallThickness) / 2;
    const Transform side = placement(room.centre, turns);
    const double x = (kLaneHalfWidth + to_corner) / 2;
    furnish_corner(side * placement({x, 0, 0.42 - to_wall}));
    builder_.offer(picture_, side * placement({-x, random_.real(1.4, 1.8), -to_wall}));
  }
  builder_.offer(pendant_, placement(room.centre + Eigen::Vector3d(0, kRoomHeight, 0)));
}

void Furnisher::furnish_corner(const Transform& spot) {
  const auto offer = [&](const Kind& kind, const Eigen::Vector3d& at, double turns = 0) {
    builder_.offer(kind, spot * placement(at, turns));
  };
  const uint32_t group = random_.below(4);
  if (group == 0) {
    builder_.place(table_, spot);
    offer(chair_, {-0.2, 0, 0.55}, random_.real(1.7, 2.3));
    offer(monitor_, {-0.2, kTableHeight, -0.15}, random_.real(-0.2, 0.2));
    offer(vase_, {0.45, kTableHeight, 0.2});
    offer(books_, {0.35, kTableHeight, -0.2});
  } else if (group == 1) {
    builder_.place(cabinet_, spot);
    for (const double x : {-0.45, -0.15, 0.5})
      offer(vase_, {x, kTableHeight, random_.real(-0.15, 0.15)});
    offer(books_, {0.18, kTableHeight, -0.1});
  } else if (group == 2) {
    builder_.place(bookcase_, spot * placement({0, 0, -0.2}));
    for (int board = 1; board <= 3; ++board)
      offer(books_, {random_.real(-0.35, 0.05), board * kShelfSpacing, -0.2});
    offer(vase_, {0.42, random_.integer(1, 3) * kShelfSpacing, -0.2});
  } else {
    builder_.place(sofa_, spot);
    for (const double x : {-0.33, 0.33}) offer(cushion_, {x, 0.43, -0.1}, random_.real(-0.3, 0.3));
    offer(chair_, {-0.35, 0, 0.85}, random_.real(0.7, 1.3));
    offer(books_, {0, 0.43, 0.2}, random_.real(-0.3, 0.3));
  }
  offer(random_.chance(0.5) ? lamp_ : plant_, {0.52, 0, 0.85});
}

}  // namespace cull::generators
