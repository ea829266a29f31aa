#include <utility>

#include "libcull/analysis/causes/cause.h"

namespace cull {
namespace {

struct CauseText {
  std::string_view name;
  std::string_view meaning;
};

constexpr std::array<CauseText, kFalseCauses> kFalseCauseTexts{{
    {"overflow", "it passed the test, but the list was full"},
    {"mapping", "it was given another object's result"},
    {"compare", "a tie was culled, or the bias is too small"},
    {"rounding", "a depth or a position was rounded the unsafe way"},
    {"reduction", "the pyramid lost the farthest depth"},
    {"footprint", "the texels read do not cover its rectangle"},
    {"near-plane", "its bound crosses the near plane"},
    {"projection", "its bound was projected to the wrong place or depth"},
    {"bounds", "its bound does not contain it"},
    {"portal", "it shows through an opening that no usable portal covers"},
    {"sampling", "the depth was taken at other samples than the picture"},
    {"occluder", "what hid it is not really solid"},
    {"stale", "the depth or the result is from an earlier frame"},
    {"unjustified", "no stage of the test accounts for it"},
}};

constexpr std::array<CauseText, kMissedCauses> kMissedCauseTexts{{
    {"bypass", "not tested, or crossing the near plane"},
    {"bias", "hidden by less than the bias or the depth's precision"},
    {"stale", "decided on an earlier frame's depth or visibility"},
    {"occluders", "what hides it was not drawn as an occluder"},
    {"cell", "its cell can be seen, or from the camera's cell it can"},
    {"mip", "the texels read reach well past its rectangle"},
    {"rect", "its rectangle at one depth is looser than its box"},
    {"unexplained", "its box is hidden; why it was drawn is not known"},
    {"bounds", "its box shows, its mesh does not"},
}};

}  // namespace

std::string_view name_of(FalseCause cause) {
  return kFalseCauseTexts[std::to_underlying(cause)].name;
}

std::string_view name_of(MissedCause cause) {
  return kMissedCauseTexts[std::to_underlying(cause)].name;
}

std::string_view meaning_of(FalseCause cause) {
  return kFalseCauseTexts[std::to_underlying(cause)].meaning;
}

std::string_view meaning_of(MissedCause cause) {
  return kMissedCauseTexts[std::to_underlying(cause)].meaning;
}

}  // namespace cull
