#include "libcull/shaders/compile.h"

#include <fmt/ranges.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "libcull/scene/error.h"

namespace cull::shaders {
namespace {

class Includer final : public glslang::TShader::Includer {
 public:
  Includer(const Source& source, SourceFiles& files) : source_(&source), files_(&files) {}

  IncludeResult* includeLocal(const char* name, const char* includer, size_t depth) override {
    return find(name, {std::filesystem::path(includer).parent_path()}, depth);
  }

  IncludeResult* includeSystem(const char* name, const char* /*includer*/, size_t depth) override {
    if (IncludeResult* found = find(name, source_->include_folders, depth)) return found;
    if (const auto ours = embedded_file(name)) return result(name, *ours);
    return failure("it is neither beside the file nor in a folder of shader.include");
  }

  void releaseInclude(IncludeResult* result) override { delete result; }

 private:
  static IncludeResult* result(const std::string& name, std::string_view text) {
    return new IncludeResult(name, text.data(), text.size(), nullptr);
  }

  IncludeResult* failure(std::string message) { return result("", message_ = std::move(message)); }

  IncludeResult* find(std::string name, const std::vector<std::filesystem::path>& folders,
                      size_t depth) {
    constexpr size_t kDeepest = 64;
    if (depth > kDeepest) return failure("includes are nested over 64 deep");
    std::ranges::replace(name, '\\', '/');
    for (const std::filesystem::path& folder : folders) {
      std::error_code missing;
      const std::filesystem::path file = std::filesystem::canonical(folder / name, missing);
      if (missing || !std::filesystem::is_regular_file(file)) continue;
      const std::string_view text = files_->text(file);
      // glslang ignores this pragma.
      const bool is_once = text.contains("#pragma once");
      return result(file.string(), is_once && !included_.insert(file).second ? "" : text);
    }
    return nullptr;
  }

  const Source* source_;
  SourceFiles* files_;
  std::set<std::filesystem::path> included_;
  std::string message_;
};

[[noreturn]] void throw_errors(const Source& source, const char* log) {
  constexpr std::string_view kMark = "ERROR: ";
  constexpr size_t kMostShown = 3;
  std::vector<std::string> errors;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line) && errors.size() < kMostShown;) {
    if (!line.starts_with(kMark) || line.contains("compilation ")) continue;
    errors.push_back(line.substr(kMark.size(), line.find_last_not_of(' ') + 1 - kMark.size()));
  }
  throw InputError("{} does not compile: {}", source.file.string(), fmt::join(errors, "; "));
}

/// Direct3D numbers its b, t, s and u registers apart, and Vulkan has one range for all.
void separate_registers(glslang::TShader& shader) {
  constexpr unsigned kApart = 128;
  shader.setHlslIoMapping(true);
  shader.setShiftBinding(glslang::EResTexture, kApart);
  shader.setShiftBinding(glslang::EResSampler, 2 * kApart);
  shader.setShiftBinding(glslang::EResUav, 3 * kApart);
}

Spirv compile_text(const Source& source, SourceFiles& files) {
  static const bool is_started = glslang::InitializeProcess();
  if (!is_started) throw SystemError("the shader compiler could not start");
  const std::string extension = source.file.extension().string();
  const bool is_hlsl = extension == ".hlsl" || extension == ".hlsli" || extension == ".compute";
  const auto adapter_file = [&](std::string_view stem) {
    return embedded_file(
               fmt::format("libcull/shaders/adapter/{}.{}", stem, is_hlsl ? "hlsl" : "glsl"))
        .value_or("");
  };

  std::string preamble = is_hlsl ? "" : "#extension GL_GOOGLE_include_directive : enable\n";
  for (const auto& [name, value] : source.defines) {
    preamble += fmt::format("#define {} {}\n", name, value);
  }
  std::string ending = "\n";
  if (source.adapter != Adapter::none) {
    preamble += adapter_file("inputs");
    ending += adapter_file(source.adapter == Adapter::test ? "test_main" : "reduce_main");
  }
  const std::string text(files.text(source.file));
  const std::string name = source.file.string();
  const char* const texts[] = {text.c_str(), ending.c_str()};
  const char* const names[] = {name.c_str(), "our main"};

  glslang::TShader shader(EShLangCompute);
  shader.setStringsWithLengthsAndNames(texts, nullptr, names, 2);
  shader.setPreamble(preamble.c_str());
  shader.setEntryPoint(source.entry.c_str());
  shader.setEnvInput(is_hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, EShLangCompute,
                     glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  shader.setAutoMapBindings(true);
  if (is_hlsl) separate_registers(shader);

  const auto rules = static_cast<EShMessages>(
      EShMsgSpvRules | EShMsgVulkanRules | (is_hlsl ? EShMsgReadHlsl | EShMsgHlslLegalization : 0));
  Includer includer(source, files);
  if (!shader.parse(GetDefaultResources(), 460, false, rules, includer)) {
    throw_errors(source, shader.getInfoLog());
  }
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules) || !program.mapIO()) throw_errors(source, program.getInfoLog());

  // HLSL becomes legal SPIR-V only through the optimizer.
  glslang::SpvOptions options;
  options.disableOptimizer = !is_hlsl;
  spv::SpvBuildLogger unread;
  Spirv spirv;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), spirv, &unread, &options);
  return spirv;
}

}  // namespace

Spirv compile(const Source& source, SourceFiles& files) {
  const std::string& bytes = files.bytes(source.file);
  if (!bytes.starts_with("\x03\x02\x23\x07") && source.file.extension() != ".spv") {
    return compile_text(source, files);
  }
  if (source.adapter != Adapter::none) {
    throw InputError("{}: an adapter is GLSL or HLSL text; list SPIR-V as a [[shader.pass]]",
                     source.file.string());
  }
  if (bytes.empty() || bytes.size() % sizeof(uint32_t) != 0) {
    throw InputError("{}: {} bytes are no whole number of SPIR-V words", source.file.string(),
                     bytes.size());
  }
  Spirv spirv(bytes.size() / sizeof(uint32_t));
  std::memcpy(spirv.data(), bytes.data(), bytes.size());
  return spirv;
}

}  // namespace cull::shaders
