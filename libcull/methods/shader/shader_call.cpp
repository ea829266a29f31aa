#include "libcull/methods/shader/shader_call.h"

#include "libcull/scene/error.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

ShaderCamera shader_camera(const Recipe& recipe, const View& view, const View& lookup_view) {
  const ShaderRecipe& stated = *recipe.shader;
  Eigen::Matrix4d to_view = Eigen::Matrix4d::Identity();
  to_view.topLeftCorner<3, 3>() = lookup_view.axes.transpose();
  to_view.topRightCorner<3, 1>() = lookup_view.axes.transpose() * (view.eye - lookup_view.eye);
  View unturned = lookup_view;
  unturned.axes.setIdentity();
  Eigen::Matrix4d to_clip = clip_from_eye_relative(unturned);

  if (recipe.depth.encoding == kernels::kEncodingStandard) {
    to_clip.row(2) = to_clip.row(3) - to_clip.row(2);
  }
  if (stated.clip_depth_signed) to_clip.row(2) = 2 * to_clip.row(2) - to_clip.row(3);
  if (stated.clip_y_down) to_clip.row(1) *= -1;
  if (stated.forward_is_plus_z) {
    to_view.row(2) *= -1;
    to_clip.col(2) *= -1;
  }
  ShaderCamera camera{to_view,          to_clip,         to_clip * to_view,       lookup_view.size,
                      lookup_view.near, lookup_view.far, lookup_view.orthographic};
  for (Eigen::Matrix4d* matrix : {&camera.view, &camera.projection, &camera.view_projection}) {
    if (stated.row_vectors) matrix->transposeInPlace();
  }
  return camera;
}

std::byte* ShaderBlock::place_of(std::string_view field, std::initializer_list<size_t> indices,
                                 size_t number_bytes) const {
  const shaders::Field& found = layout->field(field);
  if (found.bytes != number_bytes || found.axes.size() != indices.size()) {
    throw InputError("{} holds numbers of {} bytes, under {} indices", found.path, found.bytes,
                     found.axes.size());
  }
  size_t offset = found.offset;
  auto axis = found.axes.begin();
  for (const size_t index : indices) {
    if (index >= (axis->count > 0 ? axis->count : elements)) {
      throw InputError("the index {} is past the end of {}", index, found.path);
    }
    offset += index * (axis++)->stride;
  }
  return bytes->data() + offset;
}

CallbackLoader& callback_loader() {
  // Never destroyed: by then the interpreter behind it is gone.
  static auto& loader = *new CallbackLoader();
  return loader;
}

}  // namespace cull
