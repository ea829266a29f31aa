#include "libcull/io/assimp/prechecks.h"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <string>

#include "libcull/scene/input_limits.h"

namespace cull::assimp {
namespace {

/// Whether a line of text names fewer corners than it announces.
bool is_face_cut_short(std::string_view line) {
  std::istringstream numbers{std::string(line)};
  int64_t corners = 0;
  numbers >> corners;
  for (double number = 0; numbers >> number;) --corners;
  return corners > 0;
}

constexpr std::string_view kObjBlanks = " \t";

std::string_view take_obj_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(kObjBlanks), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(kObjBlanks));
  line.remove_prefix(word.size());
  return word;
}

/// Appends the three coordinates after a `v`. What follows them is a colour or a curve's weight.
void append_obj_position(std::string_view words, size_t line_number, std::string& tidy) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = take_obj_word(words);
    if (word.empty() || word.find_first_not_of("0123456789+-.,eE") != std::string_view::npos) {
      throw InputError("line {}: a vertex needs three finite numbers", line_number);
    }
    tidy.append(word.starts_with('.') ? " 0" : " ").append(word);
  }
}

}  // namespace

void check_ply(std::string_view bytes) {
  const size_t header_size = bytes.find("end_header");
  if (header_size == std::string_view::npos) throw InputError("not PLY: it has no end_header");
  std::istringstream header{std::string(bytes.substr(0, header_size))};
  bool is_text = false;
  bool ends_with_faces = false;
  uint64_t elements = 0;
  for (std::string line; std::getline(header, line);) {
    std::string keyword;
    std::string name;
    uint64_t count = 0;
    std::istringstream(line) >> keyword >> name >> count;
    if (keyword == "format") is_text = name == "ascii";
    if (keyword != "element") continue;
    if (name == "tristrips") throw InputError("PLY triangle strips are not supported");
    ends_with_faces = name == "face" && count > 0;
    (name == "face" ? kTriangleLimit : kVertexLimit).check(count);
    elements += count;
  }

  // An element takes a line of text, or at least a byte.
  std::string_view body = bytes.substr(header_size);
  const bool is_last_face_cut =
      is_text && ends_with_faces && is_face_cut_short(body.substr(body.rfind('\n') + 1));
  if (is_text) body = body.substr(0, body.find_last_not_of(" \r\n"));
  if (is_last_face_cut || elements > (is_text ? std::ranges::count(body, '\n') : body.size())) {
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

std::string tidy_obj(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string tidy;
  tidy.reserve(text.size());
  std::string statement;
  bool has_faces = false;
  for (size_t line_number = 1; !text.empty(); ++line_number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
    statement += line;
    if (statement.ends_with('\\')) {
      statement.back() = ' ';
      continue;
    }
    std::string_view rest = statement;
    const std::string_view keyword = take_obj_word(rest);
    has_faces = has_faces || keyword == "f";
    tidy += keyword;
    if (keyword == "v") {
      append_obj_position(rest, line_number, tidy);
    } else {
      tidy += rest;
    }
    tidy += '\n';
    statement.clear();
  }
  if (!has_faces) throw InputError("it has no faces, or is not OBJ text in ASCII or UTF-8");
  return tidy;
}

}  // namespace cull::assimp
