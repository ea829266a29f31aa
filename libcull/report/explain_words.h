// The sentences that the text and the picture of an explanation share.
#pragma once

#include <string>

#include "libcull/analysis/explain/explanation.h"

namespace cull {

/// "false cull", "missed cull", "marginal" or "correct"; "not judged" if dropped or absent.
std::string_view judgement_word(const Explanation& explanation);
std::string headline(const Scene& scene, const Items& items, const Explanation& explanation);

/// "12.3456" or "sky".
std::string distance_text(double distance, int digits = 6);
/// The distance, and the stored value if that differs.
std::string depth_text(const StoredDepth& depth);
std::string texel_name(const Texel& texel);
std::string culprit_text(const Culprit& culprit);

std::string step_text(const Scene& scene, const Story::Step& step);

/// The cause and its meaning. These are empty unless the decision is an error.
std::string cause_text(const Recipe& recipe, const Standing& standing);
std::vector<std::string> mend_of(const Recipe& recipe, const Standing& standing);

}  // namespace cull
