#pragma once

#include "libcull/io/capture/buffer_field.h"
#include "libcull/io/capture/object_fields.h"

namespace cull {

/// Reads the objects of an `[objects]` table that has a `layout`.
ObjectList read_object_buffers(const TomlValue& section, CaptureFiles& files);

/// Marks the objects that a `[drawn]` table says were drawn.
void read_drawn(const TomlValue& section, CaptureFiles& files, std::span<CapturedBound> bounds);

}  // namespace cull
