// Culls boxes with occlusion queries, then draws the survivors in a frame that RenderDoc captures.
// Usage: cull_captured_program STEM VK_FORMAT SAMPLES [plant]. With `plant` it also culls the box
// that shows the most, and prints which that is.
#include <dlfcn.h>
#include <renderdoc_app.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "box_pass.h"

namespace {

std::vector<Box> scattered_boxes() {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the same frame every time.
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 4096) / 4096;
  };
  std::vector<Box> boxes(100);
  for (Box& box : boxes) {
    box.least = {between(-20, 20), between(-1, 2), between(-40, -8)};
    for (int axis = 0; axis < 3; ++axis) box.most[axis] = box.least[axis] + between(0.5F, 4);
  }
  return boxes;
}

std::vector<uint32_t> samples_passed(const Gpu& gpu, const BoxPass& pass, uint32_t count) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_OCCLUSION,
                                   .queryCount = count};
  VkQueryPool queries{};
  check(vkCreateQueryPool(gpu.device, &info, nullptr, &queries));
  gpu.run([&](VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, queries, 0, count);
    pass.begin(commands);
    vkCmdDraw(commands, BoxPass::kVertices, count, 0, 0);
    for (uint32_t box = 0; box < count; ++box) {
      vkCmdBeginQuery(commands, queries, box, 0);
      vkCmdDraw(commands, BoxPass::kVertices, 1, 0, box);
      vkCmdEndQuery(commands, queries, box);
    }
    vkCmdEndRendering(commands);
  });
  std::vector<uint32_t> passed(count);
  check(vkGetQueryPoolResults(gpu.device, queries, 0, count, sizeof(uint32_t) * count,
                              passed.data(), sizeof(uint32_t), VK_QUERY_RESULT_WAIT_BIT));
  return passed;
}

const RENDERDOC_API_1_1_2& attached_renderdoc() {
  void* library = dlopen("librenderdoc.so", RTLD_NOW | RTLD_NOLOAD);
  void* api = nullptr;
  if (library != nullptr) {
    reinterpret_cast<pRENDERDOC_GetAPI>(dlsym(library, "RENDERDOC_GetAPI"))(
        eRENDERDOC_API_Version_1_1_2, &api);
  }
  if (api == nullptr) throw std::runtime_error("set ENABLE_VULKAN_RENDERDOC_CAPTURE=1");
  return *static_cast<RENDERDOC_API_1_1_2*>(api);
}

void capture_frame(const std::vector<std::string>& arguments) {
  const Gpu gpu;
  const std::vector<Box> boxes = scattered_boxes();
  const BoxPass pass(gpu, static_cast<VkFormat>(std::stoi(arguments.at(2))),
                     static_cast<VkSampleCountFlagBits>(std::stoi(arguments.at(3))), boxes);
  std::vector<uint32_t> passed = samples_passed(gpu, pass, boxes.size());
  if (arguments.size() > 4) {
    const auto most = std::ranges::max_element(passed);
    *most = 0;
    std::printf("%td", most - passed.begin());
  }
  std::vector<VkDrawIndirectCommand> draws(boxes.size());
  for (uint32_t box = 0; box < draws.size(); ++box)
    draws[box] = {BoxPass::kVertices, passed[box] > 0 ? 1U : 0U, 0, box};
  VkBuffer indirect = gpu.buffer("commands", draws);

  const RENDERDOC_API_1_1_2& renderdoc = attached_renderdoc();
  renderdoc.SetCaptureFilePathTemplate(arguments.at(1).c_str());
  renderdoc.StartFrameCapture(nullptr, nullptr);
  gpu.run([&](VkCommandBuffer commands) {
    pass.begin(commands);
    vkCmdDrawIndirect(commands, indirect, 0, draws.size(), sizeof(VkDrawIndirectCommand));
    vkCmdEndRendering(commands);
  });
  if (renderdoc.EndFrameCapture(nullptr, nullptr) == 0)
    throw std::runtime_error("no frame was captured");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    capture_frame({argv, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
