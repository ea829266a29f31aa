#include <algorithm>
#include <mutex>

#include "datasets/named_scene.h"
#include "libcull/analysis/tasks/task.h"
#include "libcull/methods/digest.h"

namespace cull {
namespace {

/// The inputs of one type that this process has at hand, by digest.
template <class Input>
class InputShelf {
 public:
  static InputShelf& instance() {
    static InputShelf shelf;
    return shelf;
  }

  void lend(const std::string& digest, const std::shared_ptr<const Input>& input) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(lent_, [](const auto& entry) { return entry.second.expired(); });
    lent_.emplace(digest, input);
  }

  /// Threads that want the same input wait for the one that opens it.
  template <class Open>
  std::shared_ptr<const Input> get(const nlohmann::json& description, const Open& open) {
    const auto digest = description.at("digest").get<std::string>();
    const std::scoped_lock lock(mutex_);
    for (auto [entry, end] = lent_.equal_range(digest); entry != end; ++entry) {
      if (auto input = entry->second.lock()) return input;
    }
    last_opened_.reset();
    const auto [input, found] = open();
    if (found != digest) {
      throw InputError(
          "{}: this worker's scene or path differs from the one that the job began with",
          description.at("scene").get<std::string>());
    }
    lent_.emplace(digest, input);
    return last_opened_ = input;
  }

 private:
  std::mutex mutex_;
  std::multimap<std::string, std::weak_ptr<const Input>> lent_;
  std::shared_ptr<const Input> last_opened_;
};

/// A worker can have any working folder.
std::string from_anywhere(const std::string& name_or_file) {
  if (name_or_file.empty() || std::ranges::contains(generated_scene_names(), name_or_file)) {
    return name_or_file;
  }
  return std::filesystem::absolute(name_or_file).string();
}

std::string job_digest(const Job& job) {
  return digest_of(fmt::format("{} {} {} {}", digest_of(job.scene()), digest_of(job.timeline()),
                               job.range().first, job.range().last));
}

JobOptions described_options(const nlohmann::json& description) {
  const nlohmann::json& range = description.at("range");
  JobOptions options{.scene = description.at("scene"),
                     .path = description.at("path"),
                     .range = FrameRange{range.at(0), range.at(1)},
                     .unit = description.at("unit"),
                     .roles = description.at("roles")};
  options.timeline = {.size = {description.at("width"), description.at("height")},
                      .samples = description.at("samples"),
                      .jitter = description.at("jitter"),
                      .render_scale = description.at("render_scale"),
                      .up = description.at("up")};
  if (description.contains("frames"))
    options.timeline.frames = description["frames"].get<int64_t>();
  if (description.contains("fps")) options.timeline.fps = description["fps"].get<double>();
  return options;
}

}  // namespace

nlohmann::json share_scene(const std::string& name_or_file,
                           const std::shared_ptr<const Scene>& scene) {
  const std::string digest = digest_of(*scene);
  InputShelf<Scene>::instance().lend(digest, scene);
  return {{"scene", from_anywhere(name_or_file)}, {"digest", digest}};
}

std::shared_ptr<const Scene> shared_scene(const nlohmann::json& description) {
  return InputShelf<Scene>::instance().get(description, [&] {
    const auto scene = std::make_shared<const Scene>(open_scene(description.at("scene")));
    return std::pair(scene, digest_of(*scene));
  });
}

nlohmann::json share_job(const std::shared_ptr<const Job>& job) {
  const std::string digest = job_digest(*job);
  InputShelf<Job>::instance().lend(digest, job);
  const JobOptions& options = job->options();
  const TimelineOptions& timeline = options.timeline;
  nlohmann::json description = {{"digest", digest},
                                {"scene", from_anywhere(options.scene)},
                                {"path", from_anywhere(options.path)},
                                {"range", {job->range().first, job->range().last}},
                                {"unit", options.unit},
                                {"roles", options.roles},
                                {"width", timeline.size.width},
                                {"height", timeline.size.height},
                                {"samples", timeline.samples},
                                {"jitter", timeline.jitter},
                                {"render_scale", timeline.render_scale},
                                {"up", timeline.up}};
  if (timeline.frames) description["frames"] = *timeline.frames;
  if (timeline.fps) description["fps"] = *timeline.fps;
  return description;
}

std::shared_ptr<const Job> shared_job(const nlohmann::json& description) {
  return InputShelf<Job>::instance().get(description, [&] {
    const auto job = std::make_shared<const Job>(described_options(description));
    return std::pair(job, job_digest(*job));
  });
}

}  // namespace cull
