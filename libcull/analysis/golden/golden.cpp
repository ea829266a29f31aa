#include "libcull/analysis/golden/golden.h"

#include <algorithm>

#include "libcull/analysis/golden/golden_file.h"
#include "libcull/io/output_file.h"

namespace cull {
namespace {

SnapshotLayer layer_or_empty(const Snapshot& snapshot, LayerKind kind, int level) {
  const auto found = std::ranges::find_if(snapshot.layers, [&](const SnapshotLayer& layer) {
    return layer.kind == kind && layer.level == level;
  });
  return found != snapshot.layers.end() ? *found : SnapshotLayer{kind, level};
}

std::optional<LayerChange> first_change(const Snapshot& expected, const Snapshot& actual,
                                        LayerKind kind) {
  for (int level = 0; level < kernels::kMostLevels; ++level) {
    LayerChange change{layer_or_empty(expected, kind, level), layer_or_empty(actual, kind, level)};
    const SnapshotLayer& before = change.expected;
    const SnapshotLayer& after = change.actual;
    if (before == after) continue;
    if (before.width == after.width && before.height == after.height &&
        before.samples == after.samples) {
      for (uint32_t place = 0; place < before.words.size(); ++place) {
        if (before.words[place] != after.words[place]) change.places.push_back(place);
      }
    }
    return change;
  }
  return std::nullopt;
}

/// A snapshot with no layers stands for one that is not there.
GoldenMismatch mismatch_of(const Snapshot& expected, const Snapshot& actual) {
  const Snapshot& named = actual.layers.empty() ? expected : actual;
  GoldenMismatch mismatch{named.frame, named.view};
  if (expected.layers.empty()) {
    mismatch.misalignment = "the golden ends before it";
  } else if (actual.layers.empty()) {
    mismatch.misalignment = "only the golden has it";
  } else if (expected.frame != actual.frame || expected.view != actual.view) {
    mismatch.misalignment =
        fmt::format("in its place the golden has frame {}{}", expected.frame,
                    expected.view.empty() ? "" : ", view '" + expected.view + "'");
  }
  for (const LayerKind kind : kLayerKinds) {
    if (auto change = first_change(expected, actual, kind)) {
      mismatch.changes.push_back(std::move(*change));
    }
  }
  return mismatch;
}

void note_pair(const Snapshot& expected, const Snapshot& actual, GoldenComparison& comparison) {
  ++comparison.views;
  if (expected == actual) return;
  if (comparison.differing_views++ == 0) comparison.mismatch = mismatch_of(expected, actual);
}

}  // namespace

GoldenComparison check_golden(const Job& job, const std::filesystem::path& file,
                              std::span<Observer* const> observers) {
  if (!std::filesystem::exists(file)) return {.is_missing = true};
  GoldenReader reader(file);
  GoldenComparison comparison;
  const auto compare = [&](const Snapshot& actual) {
    note_pair(reader.next().value_or(Snapshot()), actual, comparison);
  };
  take_snapshots(job, compare, observers);
  while (const std::optional<Snapshot> extra = reader.next()) note_pair(*extra, {}, comparison);
  return comparison;
}

GoldenComparison accept_golden(const Job& job, const std::filesystem::path& file,
                               std::span<Observer* const> observers) {
  GoldenComparison comparison{.is_missing = true};
  try {
    comparison = check_golden(job, file, observers);
  } catch (const InputError&) {
    // An error in the job itself comes again below.
    if (golden_format_of(file) > kGoldenFormat) throw;
  }
  if (comparison.passes()) return comparison;
  OutputFile output(file);
  output.write(golden_heading());
  take_snapshots(
      job, [&](const Snapshot& snapshot) { output.write(golden_record(snapshot)); }, observers);
  output.commit();
  return comparison;
}

}  // namespace cull
