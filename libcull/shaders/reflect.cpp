#include "libcull/shaders/reflect.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <spirv_cross/spirv_cross.hpp>

#include "libcull/scene/error.h"

namespace cull::shaders {
namespace {

using spirv_cross::SPIRType;

NumberKind number_kind(const SPIRType& type) {
  if (spirv_cross::type_is_floating_point(type)) return NumberKind::real;
  return type.basetype == spirv_cross::to_signed_basetype(type.width) ? NumberKind::integer
                                                                      : NumberKind::natural;
}

uint32_t constant_bits(const std::string& name, const SPIRType& type, double value) {
  if (type.basetype == SPIRType::Float) return std::bit_cast<uint32_t>(static_cast<float>(value));
  const bool is_signed = type.basetype == SPIRType::Int;
  const double most = type.basetype == SPIRType::Boolean ? 1 : (is_signed ? INT32_MAX : UINT32_MAX);
  if ((type.width != 32 && type.basetype != SPIRType::Boolean) || value != std::floor(value) ||
      value > most || value < (is_signed ? INT32_MIN : 0)) {
    throw InputError("the constant {} cannot be set to {}", name, value);
  }
  return static_cast<uint32_t>(static_cast<int64_t>(value));
}

class Reflector : spirv_cross::Compiler {
 public:
  explicit Reflector(const Spirv& spirv) : Compiler(spirv) {}

  Interface describe(const std::string& entry, const Constants& constants) {
    choose_entry(entry);
    for (const auto& [name, value] : constants) specialize(name, value);
    find_group_size();
    find_shared_bytes();
    for (const auto needed : get_declared_capabilities()) found_.capabilities.push_back(needed);
    for (const std::string& name : get_declared_extensions()) found_.extensions.push_back(name);

    const auto used = get_shader_resources(get_active_interface_variables());
    add(used.push_constant_buffers, ResourceKind::push_constants);
    add(used.uniform_buffers, ResourceKind::uniform_buffer);
    add(used.storage_buffers, ResourceKind::storage_buffer);
    add(used.separate_images, ResourceKind::texture);
    add(used.separate_samplers, ResourceKind::sampler);
    add(used.sampled_images, ResourceKind::texture_with_sampler);
    add(used.storage_images, ResourceKind::storage_image);
    return std::move(found_);
  }

 private:
  void choose_entry(const std::string& entry) {
    std::vector<std::string> names;
    for (const auto& point : get_entry_points_and_stages()) {
      if (point.execution_model == spv::ExecutionModelGLCompute) names.push_back(point.name);
    }
    if (!std::ranges::contains(names, entry)) {
      throw InputError("it has no compute entry point '{}', but [{}]", entry,
                       fmt::join(names, ", "));
    }
    set_entry_point(found_.entry = entry, spv::ExecutionModelGLCompute);
  }

  void specialize(const std::string& name, double value) {
    std::vector<std::string> known;
    for (const auto& [id, number] : get_specialization_constants()) {
      known.push_back(fmt::format("{} ({})", get_name(id), number));
      if (get_name(id) != name && std::to_string(number) != name) continue;
      spirv_cross::SPIRConstant& constant = get_constant(id);
      // Sizes of groups and arrays may depend on it.
      constant.m.c[0].r[0].u32 = found_.constants[number] =
          constant_bits(name, get_type(constant.constant_type), value);
      return;
    }
    throw InputError("it has no constant '{}', but [{}]", name, fmt::join(known, ", "));
  }

  void find_group_size() {
    spirv_cross::SpecializationConstant sides[3];
    get_work_group_size_specialization_constants(sides[0], sides[1], sides[2]);
    for (uint32_t axis = 0; axis < 3; ++axis) {
      found_.group_size[axis] =
          sides[axis].id != spirv_cross::ConstantID(0)
              ? evaluate_constant_u32(sides[axis].id)
              : get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
    }
  }

  [[nodiscard]] uint32_t array_length(const SPIRType& type, size_t axis) const {
    return type.array_size_literal[axis] ? type.array[axis]
                                         : evaluate_constant_u32(type.array[axis]);
  }

  [[nodiscard]] uint64_t packed_bytes(const SPIRType& type) const {
    uint64_t bytes = type.member_types.empty() ? type.width / 8 * type.vecsize * type.columns : 0;
    for (const auto member : type.member_types) bytes += packed_bytes(get_type(member));
    for (size_t axis = 0; axis < type.array.size(); ++axis) bytes *= array_length(type, axis);
    return bytes;
  }

  void find_shared_bytes() {
    ir.for_each_typed_id<spirv_cross::SPIRVariable>([&](uint32_t /*id*/, const auto& variable) {
      if (variable.storage != spv::StorageClassWorkgroup) return;
      found_.shared_bytes += packed_bytes(get_variable_data_type(variable));
    });
  }

  void add_fields(const SPIRType& parent, const Field& place, Layout& layout) const {
    for (uint32_t index = 0; index < parent.member_types.size(); ++index) {
      Field field = place;
      std::string name = get_member_name(parent.self, index);
      if (name.empty()) name = fmt::format("member{}", index);
      // HLSL's structured buffers have no member of their own, so compilers make one up.
      if (name == "@data") name = "data";
      field.path += field.path.empty() ? name : "." + name;
      field.offset += type_struct_member_offset(parent, index);
      uint32_t id = parent.member_types[index];
      for (; !get_type(id).array.empty(); id = get_type(id).parent_type) {
        field.axes.push_back({array_length(get_type(id), get_type(id).array.size() - 1),
                              get_decoration(id, spv::DecorationArrayStride)});
      }
      const SPIRType& type = get_type(id);
      if (type.pointer) throw InputError("{} is a buffer's address, which cannot be given", name);
      if (type.basetype == SPIRType::Struct) {
        add_fields(type, field, layout);
        continue;
      }
      field.kind = number_kind(type);
      field.bytes = type.width / 8;
      if (type.columns > 1) {
        const uint32_t stride = type_struct_member_matrix_stride(parent, index);
        const bool by_rows = has_member_decoration(parent.self, index, spv::DecorationRowMajor);
        Axis rows{type.vecsize, by_rows ? stride : field.bytes};
        Axis columns{type.columns, by_rows ? field.bytes : stride};
        // HLSL's rows become SPIR-V's columns.
        if (ir.source.hlsl) std::swap(rows, columns);
        field.axes.insert(field.axes.end(), {rows, columns});
      } else if (type.vecsize > 1) {
        field.axes.push_back({type.vecsize, field.bytes});
      }
      layout.fields.push_back(std::move(field));
    }
  }

  void add(const spirv_cross::SmallVector<spirv_cross::Resource>& declared, ResourceKind kind) {
    for (const spirv_cross::Resource& one : declared) {
      Resource resource{.kind = kind,
                        .name = one.name,
                        .instance = get_name(one.id),
                        .set = get_decoration(one.id, spv::DecorationDescriptorSet),
                        .binding = get_decoration(one.id, spv::DecorationBinding)};
      const SPIRType& type = get_type(one.base_type_id);
      if (kind == ResourceKind::push_constants) resource.name = "push";
      if (!get_type(one.type_id).array.empty()) {
        throw InputError("{} is an array of descriptors, which cannot be bound", resource.name);
      }
      if (is_block(kind)) {
        resource.is_written = kind == ResourceKind::storage_buffer &&
                              !get_buffer_block_flags(one.id).get(spv::DecorationNonWritable);
        add_fields(type, {}, resource.layout);
        resource.layout.fixed_bytes = get_declared_struct_size(type);
        resource.layout.element_bytes =
            get_declared_struct_size_runtime_array(type, 1) - resource.layout.fixed_bytes;
      } else if (kind != ResourceKind::sampler &&
                 (type.image.dim != spv::Dim2D || type.image.arrayed || type.image.ms ||
                  get_type(type.image.type).basetype != SPIRType::Float)) {
        throw InputError("{} is not a plain 2D image of floats, as the pyramid is", resource.name);
      }
      found_.resources.push_back(std::move(resource));
    }
  }

  Interface found_;
};

}  // namespace

Interface reflect(const Spirv& spirv, const std::string& entry, const Constants& constants) {
  try {
    return Reflector(spirv).describe(entry, constants);
  } catch (const spirv_cross::CompilerError& error) {
    throw InputError("its SPIR-V cannot be reflected: {}", error.what());
  }
}

}  // namespace cull::shaders
