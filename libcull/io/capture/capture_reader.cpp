#include "libcull/io/capture/capture.h"
#include "libcull/io/capture/object_buffers.h"
#include "libcull/io/csv_header.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

constexpr Limit kCaptureTextLimit{1 << 16, "bytes of TOML"};
constexpr Limit kPyramidLevelLimit{16, "levels of a pyramid"};
constexpr Limit kSamplesAPixelLimit{16, "samples a pixel"};

/// `entry` is a file's name, or a table that says more than the section does.
std::vector<DepthImage> read_images(const TomlValue& entry, const TomlValue& section,
                                    CaptureFiles& files) {
  if (entry.is_table()) {
    entry.expect_keys({"file", "width", "height", "format", "channel", "offset", "row_pitch"});
  }
  const auto value = [&](std::string_view key) { return entry[key].or_else(section[key]); };
  ImageStatement stated;
  if (const TomlValue width = value("width")) stated.width = width.whole();
  if (const TomlValue height = value("height")) stated.height = height.whole();
  if (const TomlValue channel = value("channel")) stated.channel = channel.text();
  if (const TomlValue offset = value("offset")) stated.offset = offset.whole();
  if (const TomlValue pitch = value("row_pitch")) stated.row_pitch = pitch.whole();
  if (const TomlValue format = value("format")) {
    stated.format = static_cast<TexelFormat>(format.choice(kTexelFormatNames));
  }
  const std::string name = (entry.is_table() ? entry["file"] : entry).text();
  const std::string_view bytes = files.bytes_of(name);
  return naming_errors([&] { return std::string_view(name); },
                       [&] { return decode_depth(bytes, container_of(name), stated); });
}

DepthMeaning read_meaning(const TomlValue& section) {
  DepthMeaning meaning{static_cast<DepthEncoding>(section["encoding"].choice(kEncodingNames))};
  if (const TomlValue scale = section["scale"]) {
    meaning.scale = scale.number();
    if (meaning.encoding != DepthEncoding::linear) scale.refuse("is only for linear depth");
    if (meaning.scale == 0) scale.refuse("must not be 0");
  }
  return meaning;
}

Eigen::Vector2d read_pair(const TomlValue& value) {
  const std::vector<TomlValue> pair = value.list_of(2);
  return {pair[0].number(), pair[1].number()};
}

void read_depth(const TomlValue& depth, CaptureFiles& files, Capture& capture) {
  depth.expect_keys({"file", "encoding", "origin", "clip_y", "scale", "viewport", "tolerance",
                     "width", "height", "format", "channel", "offset", "row_pitch",
                     "sample_positions"});
  Conventions& conventions = capture.conventions;
  conventions.depth = read_meaning(depth);
  conventions.starts_at_bottom = depth["origin"].choice({"top-left", "bottom-left"}) == 1;
  if (const TomlValue tolerance = depth["tolerance"]) capture.tolerance = tolerance.number();
  if (const TomlValue viewport = depth["viewport"]) {
    const std::vector<TomlValue> parts = viewport.list_of(4);
    const auto part = [&](int i) {
      return static_cast<int>(parts[i].whole(kTextureSideLimit.most));
    };
    conventions.viewport = {part(0), part(1), part(2), part(3)};
  }
  const std::vector<TomlValue> entries = depth["file"].list();
  kSamplesAPixelLimit.check(entries.size());
  for (const TomlValue& entry : entries) {
    capture.samples.push_back(std::move(read_images(entry, depth, files).front()));
  }
  if (const TomlValue positions = depth["sample_positions"]) {
    for (const TomlValue& position : positions.list_of(entries.size())) {
      capture.sample_positions.push_back(read_pair(position));
    }
  }
}

Eigen::Matrix4d read_matrix(const TomlValue& value) {
  if (value.list().size() != 4) value.refuse("must be 4 rows, each a list of 4 numbers");
  Eigen::Matrix4d matrix;
  for (int row = 0; row < 4; ++row) {
    const std::vector<TomlValue> numbers = value.list()[row].list_of(4);
    for (int column = 0; column < 4; ++column) matrix(row, column) = numbers[column].number();
  }
  return matrix;
}

void read_camera(const TomlValue& root, Conventions& conventions) {
  const TomlValue camera = root["camera"];
  camera.expect_keys({"view_projection", "view", "projection", "clip_y", "clip_z_min", "jitter"});
  if (camera["view"] || camera["projection"]) {
    if (camera["view_projection"]) camera["view_projection"].refuse("excludes view and projection");
    conventions.view = read_matrix(camera["view"]);
  }
  conventions.projection = read_matrix(camera[conventions.view ? "projection" : "view_projection"]);
  if (camera["clip_y"] && root["depth"]["clip_y"]) camera["clip_y"].refuse("is also in [depth]");
  if (const TomlValue clip_y = camera["clip_y"].or_else(root["depth"]["clip_y"])) {
    conventions.clip_y_down = clip_y.choice({"up", "down"}) == 1;
  }
  if (const TomlValue least = camera["clip_z_min"]) {
    conventions.clip_z_min = least.number();
    if (conventions.clip_z_min != 0 && conventions.clip_z_min != -1)
      least.refuse("must be 0 or -1");
  }
  if (const TomlValue jitter = camera["jitter"]) conventions.jitter = read_pair(jitter);
}

CapturedObjects read_objects(const TomlValue& root, CaptureFiles& files) {
  const TomlValue section = root["objects"];
  ObjectList list;
  if (section["layout"] || section["stride"]) {
    list = read_object_buffers(section, files);
  } else {
    section.expect_keys({"file", "layout"});
    const std::string name = section["file"].text();
    const std::string_view csv = files.bytes_of(name);
    list = naming_errors([&] { return std::string_view(name); },
                         [&] { return parse_object_table(csv); });
  }
  if (list.says_drawn == static_cast<bool>(root["drawn"])) {
    throw InputError("say what was drawn once: by 'drawn' in {}, or in a table [drawn]",
                     section["file"].text());
  }
  if (root["drawn"]) read_drawn(root["drawn"], files, list.objects.bounds);
  return std::move(list.objects);
}

void read_pyramid(const TomlValue& section, CaptureFiles& files, Capture& capture) {
  section.expect_keys({"file", "mapping", "first_shift", "covers", "encoding", "scale", "width",
                       "height", "format", "channel"});
  CapturedPyramid& pyramid = capture.pyramid;
  pyramid.meaning =
      section["encoding"] || section["scale"] ? read_meaning(section) : capture.conventions.depth;
  const TomlValue shift = section["first_shift"];
  if (section["mapping"].choice({"stretch", "shift"}) == 1) {
    pyramid.first_shift = shift ? shift.whole(kPyramidLevelLimit.most - 1) : 0;
  } else if (shift) {
    shift.refuse("is only for the mapping \"shift\"");
  }
  if (section["covers"] || capture.conventions.viewport) {
    pyramid.covers_texture = section["covers"].choice({"viewport", "texture"}) == 1;
  }
  for (const TomlValue& entry : section["file"].list()) {
    for (DepthImage& level : read_images(entry, section, files)) {
      pyramid.levels.push_back(std::move(level));
    }
    kPyramidLevelLimit.check(pyramid.levels.size());
  }
}

}  // namespace

Capture parse_capture(std::string_view toml, const FileSource& files) {
  kCaptureTextLimit.check(toml.size());
  toml::table document;
  try {
    document = toml::parse(toml);
  } catch (const toml::parse_error& error) {
    throw InputError("line {}: {}. Words go in straight quotes, and a Windows path in single ones",
                     error.source().begin.line, error.description());
  }
  const TomlValue root(document);
  if (const TomlValue format = root["format"]; format && format.whole() != kCaptureFormat) {
    format.refuse(fmt::format("is {}, and this cullcheck reads capture format {}", format.whole(),
                              kCaptureFormat));
  }
  root.expect_keys({"format", "depth", "camera", "objects", "drawn", "pyramid"});
  CaptureFiles contents(files);
  Capture capture;
  read_camera(root, capture.conventions);
  read_depth(root["depth"], contents, capture);
  if (root["pyramid"]) read_pyramid(root["pyramid"], contents, capture);
  capture.objects = read_objects(root, contents);
  return capture;
}

bool is_capture(const std::filesystem::path& path) {
  std::error_code unreadable;
  return simplified_name(path.extension().string()) == "toml" ||
         std::filesystem::exists(path / "capture.toml", unreadable);
}

Capture read_capture(std::filesystem::path path) {
  std::error_code unreadable;
  if (std::filesystem::is_directory(path, unreadable)) path /= "capture.toml";
  const FileSource beside = [&](const std::string& name) {
    return read_scene_bytes(referenced_path(path.parent_path(), name));
  };
  Capture capture = naming_errors([&] { return path.string(); },
                                  [&] { return parse_capture(read_scene_bytes(path), beside); });
  capture.source = path.string();
  return capture;
}

}  // namespace cull
