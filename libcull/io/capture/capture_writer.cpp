#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/io/capture/capture.h"
#include "libcull/io/csv_writer.h"
#include "libcull/io/output_file.h"

namespace cull {
namespace {

/// TOML reads a long number as a float only if it has a point or an exponent.
std::string toml_numbers(const Eigen::RowVectorXd& numbers) {
  return fmt::format("[{:#}]", fmt::join(numbers, ", "));
}

std::string toml_matrix(std::string_view key, const Eigen::Matrix4d& matrix) {
  std::string text = fmt::format("{} = [\n", key);
  for (int row = 0; row < 4; ++row) text += fmt::format("  {},\n", toml_numbers(matrix.row(row)));
  return text + "]\n";
}

std::string depth_section(const Capture& capture, const std::vector<std::string>& files) {
  const Conventions& conventions = capture.conventions;
  const DepthImage& image = capture.samples.front();
  std::string text = fmt::format(
      "[depth]\nfile = {}\"{}\"{}\nwidth = {}\nheight = {}\nformat = \"{}\"\nencoding = \"{}\"\n"
      "origin = \"{}-left\"\n",
      files.size() > 1 ? "[" : "", fmt::join(files, "\", \""), files.size() > 1 ? "]" : "",
      image.width, image.height, name_of(image.format), name_of(conventions.depth.encoding),
      conventions.starts_at_bottom ? "bottom" : "top");
  if (conventions.depth.scale != 1) text += fmt::format("scale = {:#}\n", conventions.depth.scale);
  if (capture.tolerance) text += fmt::format("tolerance = {:#}\n", *capture.tolerance);
  if (const std::optional<TextureArea>& area = conventions.viewport) {
    text +=
        fmt::format("viewport = [{}, {}, {}, {}]\n", area->x, area->y, area->width, area->height);
  }
  std::vector<std::string> positions(capture.sample_positions.size());
  std::ranges::transform(capture.sample_positions, positions.begin(),
                         [](const Eigen::Vector2d& at) { return toml_numbers(at.transpose()); });
  if (!positions.empty())
    text += fmt::format("sample_positions = [{}]\n", fmt::join(positions, ", "));
  return text;
}

std::string camera_section(const Conventions& conventions) {
  std::string text = "[camera]\n";
  if (conventions.view) text += toml_matrix("view", *conventions.view);
  text += toml_matrix(conventions.view ? "projection" : "view_projection", conventions.projection);
  text += fmt::format("clip_y = \"{}\"\nclip_z_min = {}\n", conventions.clip_y_down ? "down" : "up",
                      conventions.clip_z_min);
  if (!conventions.jitter.isZero(0)) {
    text += fmt::format("jitter = {}\n", toml_numbers(conventions.jitter.transpose()));
  }
  return text;
}

std::string object_rows(const CapturedObjects& objects) {
  std::string text = "name,drawn,center_x,center_y,center_z,half_x,half_y,half_z,radius";
  text += objects.transforms.empty() ? "\n" : ",m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23\n";
  const auto append = [&](const auto& numbers) {
    for (const double number : numbers) {
      fmt::format_to(std::back_inserter(text), FMT_COMPILE(",{}"), number);
    }
  };
  for (size_t object = 0; object < objects.bounds.size(); ++object) {
    const CapturedBound& bound = objects.bounds[object];
    append_csv_text(text, objects.name_of(object));
    text += bound.is_drawn ? ",1" : ",0";
    append(bound.centre);
    if (bound.is_sphere) {
      text += fmt::format(",,,,{}", bound.half_sizes.x());
    } else {
      append(bound.half_sizes);
      text += ',';
    }
    if (const CapturedTransform* transform = objects.transform_of(object)) {
      append(transform->reshaped<Eigen::RowMajor>());
    }
    text += '\n';
  }
  return text;
}

}  // namespace

void write_capture(const Capture& capture, Container container,
                   const std::filesystem::path& folder) {
  OutputFile toml(folder / "capture.toml");
  std::filesystem::remove(folder / "capture.toml");
  std::vector<std::string> files;
  for (const DepthImage& image : capture.samples) {
    files.push_back(fmt::format("depth{}.{}",
                                capture.samples.size() > 1 ? fmt::format("-{}", files.size()) : "",
                                kContainerNames[static_cast<size_t>(container)]));
    write_file(folder / files.back(), encode_depth(image, container));
  }
  write_file(folder / "objects.csv", object_rows(capture.objects));
  toml.write(fmt::format("format = {}\n\n{}\n{}\n[objects]\nfile = \"objects.csv\"\n",
                         kCaptureFormat, depth_section(capture, files),
                         camera_section(capture.conventions)));
  toml.commit();
}

}  // namespace cull
