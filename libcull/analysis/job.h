#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libcull/analysis/result.h"

namespace cull {

enum class Unit : uint8_t { object, cluster };
enum class BackendKind : uint8_t { cpu, vulkan };

/// A validation as users state it: by names, files and options.
struct JobOptions {
  std::string scene;  ///< A file, or the name of a generated scene.
  std::string path;   ///< Empty for the scene's own walk or camera, or else an automatic walk.
  TimelineOptions timeline;
  std::optional<FrameRange> range;
  Unit unit = Unit::object;
  std::vector<std::string> roles;      ///< Each ROLE=PATTERN; see `assign_role`.
  std::vector<std::string> recipes;    ///< Names or files. Empty for `two-phase`.
  std::vector<std::string> overrides;  ///< Each KEY=VALUE, for every recipe.
  /// Recipes made in code. A name in `recipes` is looked up here first.
  std::map<std::string, Recipe> own_recipes;
  std::string verdicts;  ///< A CSV file of what an engine drew, judged as one more recipe.
  TruthKind truth = TruthKind::full;
  BackendKind backend = BackendKind::cpu;
  std::string device;
  std::optional<double> min_efficiency;
  std::string baseline;  ///< A file of accepted false culls, or empty.
  /// Where RunOutputs stores the run's false culls as a baseline. Without `baseline`, they pass.
  std::string write_baseline;
};

/// Everything that the options name, loaded and checked.
class Job {
 public:
  explicit Job(JobOptions options);
  /// For a scene and a path made in code. The options' `scene` is then only a label.
  Job(JobOptions options, Scene scene, Path path);
  /// The same for a valid scene that several jobs share. If the path is empty, the options' is
  /// read.
  Job(JobOptions options, std::shared_ptr<const Scene> scene, Path path);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  [[nodiscard]] const JobOptions& options() const { return options_; }
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
  /// Their names are unique.
  [[nodiscard]] const std::vector<Recipe>& recipes() const { return recipes_; }
  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] FrameRange range() const { return range_; }

  /// Throws InputError if no object was ever in view, because then nothing was tested.
  [[nodiscard]] Result run(std::vector<Observer*> observers = {}) const;

 private:
  void open_recipes_and_backend();
  void adopt(Scene scene);
  void prepare(Path path);

  JobOptions options_;
  std::vector<Recipe> recipes_;
  std::unique_ptr<Backend> backend_;
  std::shared_ptr<const Scene> scene_;
  std::optional<Timeline> timeline_;
  FrameRange range_;
};

/// Applies ROLE=PATTERN: `occluder`, `proxy`, `mover` or `never-cull`, for the nodes whose names
/// match a shell pattern such as `wall_*`, and their descendants. It must match something.
void assign_role(Scene& scene, const std::string& assignment);

}  // namespace cull
