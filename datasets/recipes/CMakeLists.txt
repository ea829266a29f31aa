file(GLOB recipes CONFIGURE_DEPENDS *.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipes})
list(TRANSFORM recipes REPLACE "^.*/(.*)\\.toml$" "\\1")
list(SORT recipes)
foreach(name IN LISTS recipes)
  file(READ ${name}.toml text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT recipe_texts.cpp @ONLY CONTENT [[
#include "datasets/recipes/recipe_texts.h"

std::span<const cull::RecipeText> cull::recipe_texts() {
  static constexpr RecipeText kTexts[] = {@entries@};
  return kTexts;
}
]])

add_library(cull_recipe_texts STATIC ${CMAKE_CURRENT_BINARY_DIR}/recipe_texts.cpp)
target_include_directories(cull_recipe_texts PUBLIC ${PROJECT_SOURCE_DIR})
