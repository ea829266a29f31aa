#include "libcull/io/assimp/prechecks.h"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <string>

#include "libcull/scene/input_limits.h"

namespace cull::assimp {

void check_ply(std::string_view bytes) {
  const size_t header_size = bytes.find("end_header");
  if (header_size == std::string_view::npos) throw InputError("not PLY: it has no end_header");
  std::istringstream header{std::string(bytes.substr(0, header_size))};
  bool is_text = false;
  uint64_t elements = 0;
  for (std::string line; std::getline(header, line);) {
    std::string keyword;
    std::string name;
    uint64_t count = 0;
    std::istringstream(line) >> keyword >> name >> count;
    if (keyword == "format") is_text = name == "ascii";
    if (keyword != "element") continue;
    if (name == "tristrips") throw InputError("PLY triangle strips are not supported");
    (name == "face" ? kTriangleLimit : kVertexLimit).check(count);
    elements += count;
  }

  // An element takes a line of text, or at least a byte.
  std::string_view body = bytes.substr(header_size);
  if (is_text) body = body.substr(0, body.find_last_not_of(" \r\n"));
  if (elements > (is_text ? std::ranges::count(body, '\n') : body.size())) {
    throw InputError("truncated: it holds fewer than the {} elements in its header", elements);
  }
}

void check_stl(std::string_view bytes) {
  constexpr size_t kHeaderSize = 84;
  constexpr uint64_t kTriangleSize = 50;
  if (bytes.size() >= kHeaderSize) {
    uint32_t triangles = 0;
    std::memcpy(&triangles, &bytes[kHeaderSize - sizeof triangles], sizeof triangles);
    if (bytes.size() == kHeaderSize + kTriangleSize * triangles) {
      kTriangleLimit.check(triangles);
      return;
    }
  }
  const size_t end = bytes.rfind("endsolid");
  if (end == std::string_view::npos || bytes.find("endfacet", end) != std::string_view::npos) {
    throw InputError("truncated, or not STL: it has neither a binary file's size nor an endsolid");
  }
}

void check_mtl(std::string_view text) {
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string word;
    if (!(words >> word) || word != "map_d") continue;
    while (words >> word) {
      if (word == "-o" || word == "-s" || word == "-t" || word == "-mm" || word == "-imfchan") {
        throw InputError("the option {} of map_d is not supported", word);
      }
    }
  }
}

}  // namespace cull::assimp
