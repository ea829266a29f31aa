// Short names for things, shared by text and pictures.
#pragma once

#include <string>
#include <string_view>

#include "libcull/analysis/job.h"

namespace cull {

/// Printable, and cut to a length that suits a label.
std::string shortened(std::string_view name);

/// "object 12 'lamp'".
std::string object_text(uint64_t object, std::string_view name);
std::string object_text(const Scene& scene, uint32_t object);
/// The same, with the cluster if the object has several.
std::string item_text(const Scene& scene, const Items& items, uint32_t item);

/// "pixel", or "sample" under MSAA.
std::string_view sample_noun(uint64_t msaa);
std::string counted_samples(uint64_t count, const View& view);

/// The recipe, scene, frame and view.
std::string setting_note(const JobOptions& options, const Recipe& recipe, const View& view,
                         int64_t frame);

}  // namespace cull
