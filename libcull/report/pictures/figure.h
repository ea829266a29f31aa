// Puts images together into a labelled picture.
#pragma once

#include <string>
#include <vector>

#include "libcull/report/pictures/image.h"

namespace cull::pictures {

struct Key {
  Colour colour;
  std::string meaning;
};

struct Figure {
  std::string title;
  std::vector<std::string> notes;
  std::vector<Key> legend;
  Image body;

  [[nodiscard]] Image render() const;
};

Image captioned(const Image& image, const std::string& caption);
/// In rows of `columns`, each as high and each column as wide as its largest image.
Image grid_of(const std::vector<Image>& images, size_t columns);

}  // namespace cull::pictures
