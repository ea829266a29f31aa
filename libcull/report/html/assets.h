// The files in assets/, embedded by the build.
#pragma once

#include <string_view>

namespace cull::assets {

/// A format string: what stands in braces is filled in.
extern const std::string_view page_html;
extern const std::string_view result_css;
extern const std::string_view page_css;
extern const std::string_view timeline_js;
extern const std::string_view pyramid_js;

}  // namespace cull::assets
