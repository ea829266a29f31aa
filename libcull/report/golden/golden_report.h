#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/golden/golden.h"

namespace cull {

enum class GoldenAction : uint8_t { check, accept };

/// The first four come of checking, and `same` and the last three of accepting.
enum class GoldenStatus : uint8_t { same, differs, missing, stale, created, updated, removed };

std::string_view name_of(GoldenStatus status);

/// What became of one case, or of a golden that has none.
struct GoldenReport {
  std::string name;
  std::filesystem::path golden;
  GoldenStatus status = GoldenStatus::same;
  std::vector<std::string> details;  ///< Printable lines that say what differs.
  std::vector<std::filesystem::path> pictures;

  [[nodiscard]] bool passes() const {
    return status == GoldenStatus::same || status >= GoldenStatus::created;
  }
};

/// One case, from a file or made in code. A failed check leaves `KIND-expected.png`,
/// `KIND-actual.png` and `KIND-difference.png` in `picture_folder`, in place of any earlier ones.
GoldenReport run_golden_case(GoldenAction action, const Job& job,
                             const std::filesystem::path& golden,
                             const std::filesystem::path& picture_folder,
                             std::span<Observer* const> observers = {});

struct GoldenOptions {
  GoldenAction action = GoldenAction::check;
  std::filesystem::path folder;
  std::vector<std::string> cases;  ///< By name. With none: all, and stale goldens count too.
  std::filesystem::path out = "out/golden";  ///< Gets a folder of pictures for each failed case.
  BackendKind backend = BackendKind::cpu;
  std::string device;
};

std::vector<GoldenReport> run_golden_folder(const GoldenOptions& options,
                                            std::span<Observer* const> observers = {});

std::string golden_text(std::span<const GoldenReport> reports);
std::string golden_json(std::span<const GoldenReport> reports);

}  // namespace cull
