// The parts of the report that need no script. Users' text enters them only as text nodes.
#pragma once

#include <map>
#include <string>

#include "libcull/report/synopsis/synopsis.h"

namespace cull::html {

/// Data URIs.
struct PopImages {
  std::string overview;
  std::string close_up;
  std::string restored;
  double magnification = 1;
};
/// By recipe and rank.
using Gallery = std::map<std::pair<size_t, size_t>, PopImages>;

std::string title_element(const std::string& text);

std::string verdict_section(const Synopsis& synopsis);
std::string comparison_section(const Synopsis& synopsis);
/// Lists up to `most` pops of each recipe, and as many of its baseline's entries.
std::string false_cull_section(const Synopsis& synopsis, const Gallery& gallery, size_t most);
std::string ladder_section(const Synopsis& synopsis);
std::string counts_section(const Synopsis& synopsis);

}  // namespace cull::html
