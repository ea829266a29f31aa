#include "libcull/analysis/audit/audit.h"

// The input is a capture.toml, and then each file after a line `--- NAME`.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cull;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto up_to_next = [](std::string_view rest) { return rest.substr(0, rest.find("\n--- ")); };
  const FileSource files = [&](const std::string& name) {
    const std::string heading = "\n--- " + name + "\n";
    const size_t start = text.find(heading);
    if (start == std::string_view::npos) throw InputError("cannot be read");
    return std::string(up_to_next(text.substr(start + heading.size())));
  };
  try {
    const Audit audit(parse_capture(up_to_next(text), files));
    (void)audit.run();
    (void)audit.explain({.pixel = Pixel{0, 0}});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
