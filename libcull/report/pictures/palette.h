#pragma once

#include <algorithm>
#include <array>

#include "libcull/report/pictures/image.h"

namespace cull::pictures {

inline constexpr Colour kPaper{24, 26, 31};
inline constexpr Colour kInk{240, 240, 240};
inline constexpr Colour kFaintInk{165, 171, 182};
inline constexpr Colour kBlack{0, 0, 0};
inline constexpr Colour kSky{44, 58, 84};
inline constexpr Colour kGrey{150, 150, 150};
inline constexpr Colour kGreen{60, 225, 95};
inline constexpr Colour kRed{250, 65, 55};
inline constexpr Colour kYellow{245, 215, 50};
inline constexpr Colour kBlue{70, 170, 255};
inline constexpr Colour kOrange{255, 150, 30};
/// Kept for lost pixels, so that nothing else in any picture looks like one.
inline constexpr Colour kLost{255, 0, 200};

/// From dark at 0 to light at 1.
inline Colour heat(float share) {
  constexpr std::array<Colour, 5> kStops{
      {{48, 24, 92}, {46, 96, 150}, {36, 160, 140}, {150, 208, 80}, {255, 244, 160}}};
  const float place = std::clamp(share, 0.0F, 1.0F) * (kStops.size() - 1);
  const size_t stop = std::min(static_cast<size_t>(place), kStops.size() - 2);
  return mix(kStops[stop], kStops[stop + 1], place - static_cast<float>(stop));
}

}  // namespace cull::pictures
