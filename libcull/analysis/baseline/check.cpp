#include "libcull/analysis/baseline/check.h"

#include <algorithm>
#include <set>

#include "libcull/analysis/baseline/frame_times.h"
#include "libcull/analysis/baseline/recorder.h"
#include "libcull/analysis/job.h"
#include "libcull/io/stored_json.h"

namespace cull {
namespace {

std::string sampling_text(const Baseline& baseline) {
  return fmt::format("{}x{}{}", baseline.size.width, baseline.size.height,
                     baseline.msaa > 1 ? fmt::format(" with {}x MSAA", baseline.msaa) : "");
}

/// Refuses a baseline that cannot be compared, and notes what else differs.
std::vector<std::string> baseline_notes(const Baseline& baseline, const Job& job) {
  if (baseline.entries.empty()) return {};
  const Baseline run = empty_baseline(job.timeline());
  // Which objects pop changes with the resolution, so scaled pixels would both hide and invent.
  if (baseline.size != run.size || baseline.msaa != run.msaa) {
    throw InputError(
        "{}: this baseline counts pixels at {}, and the run is at {}; use the same size, or write "
        "another baseline",
        job.options().baseline, sampling_text(baseline), sampling_text(run));
  }
  std::vector<std::string> notes;
  if (baseline.frames != 0 && baseline.frames != run.frames) {
    notes.push_back(fmt::format(
        "The baseline is of {} frames, and this path has {}. Other frames can show other pops.",
        baseline.frames, run.frames));
  }
  std::set<std::string> others;
  for (const BaselineEntry& entry : baseline.entries) others.insert(entry.recipe);
  const size_t named = others.size();
  for (const Recipe& recipe : job.recipes()) others.erase(valid_utf8(recipe.name));
  if (others.size() == named) {
    notes.push_back(
        fmt::format("The baseline is for other recipes, such as '{}'.", *others.begin()));
  }
  return notes;
}

}  // namespace

BaselineCheck::BaselineCheck(const Job& job) : findings_{read_baseline(job.options().baseline)} {
  findings_.notes = baseline_notes(findings_.baseline, job);
  findings_.states.assign(findings_.baseline.entries.size(), EntryState::unchecked);
  resolve_entries(job);
}

void BaselineCheck::resolve_entries(const Job& job) {
  const std::vector<BaselineEntry>& entries = findings_.baseline.entries;
  const ObjectKeys objects(job.scene());
  FrameTimes times(job.timeline());
  // An entry with no place is for all the objects of its name together, and so are the rest then.
  std::set<std::string> pooled;
  for (const BaselineEntry& entry : entries) {
    if (!entry.object.at) pooled.insert(entry.object.name);
  }
  for (const BaselineEntry& entry : entries) {
    Permit permit{times.frames_of(entry)};
    permit.is_judged_whole = times.samples(entry.time) &&
                             job.range().first <= permit.frames.first &&
                             permit.frames.last <= job.range().last;
    if (entry.total_pixels && entry.frames &&
        entry.frames->last - entry.frames->first == permit.frames.last - permit.frames.first) {
      permit.total_left = *entry.total_pixels;
    }
    Ledger& ledger = ledgers_[{entry.recipe, entry.view}];
    const std::span<const uint32_t> found = objects.find(
        pooled.contains(entry.object.name) ? ObjectKey{entry.object.name} : entry.object);
    if (!found.empty()) {
      if (!leaders_.contains(found.front())) {
        for (const uint32_t object : found) leaders_[object] = found.front();
      }
      ledger.entries[{found.front(), entry.cause}].push_back(permits_.size());
    }
    permits_.push_back(permit);
  }
  for (auto& [where, ledger] : ledgers_) {
    for (auto& [casualty, list] : ledger.entries) {
      std::ranges::stable_sort(list, {}, [&](size_t entry) { return permits_[entry].frames.last; });
    }
  }
}

Allowance BaselineCheck::allow(const Ledger& ledger, Casualty casualty, int64_t frame,
                               uint64_t pixels) {
  const auto listed = ledger.entries.find(casualty);
  if (listed == ledger.entries.end()) return {};
  const std::vector<size_t>& entries = listed->second;
  Allowance allowance;
  // Entries overlap only if the file was edited. Any of them may then accept the loss.
  for (auto entry = std::ranges::lower_bound(entries, frame, {},
                                             [&](size_t e) { return permits_[e].frames.last; });
       entry != entries.end(); ++entry) {
    Permit& permit = permits_[*entry];
    if (permit.frames.first > frame) continue;
    const bool fits =
        pixels <= std::min(findings_.baseline.entries[*entry].pixels, permit.total_left);
    permit.total_left -= std::min(pixels, permit.total_left);
    findings_.states[*entry] = EntryState::seen;
    if (allowance.acceptance == Acceptance::accepted) continue;
    allowance = {fits ? Acceptance::accepted : Acceptance::larger, *entry};
  }
  return allowance;
}

std::vector<Allowance> BaselineCheck::follow(const JudgedView& judged) {
  const std::vector<FalseCull>& false_culls = judged.judgement.false_culls;
  std::vector<Allowance> allowances(false_culls.size());
  const auto ledger =
      ledgers_.find({valid_utf8(judged.recipe.name), valid_utf8(judged.frame.view.name)});
  if (ledger == ledgers_.end()) return allowances;
  ledger->second.is_judged = true;

  std::map<Casualty, std::vector<size_t>> parts;  // An object's clusters count together.
  for (size_t index = 0; index < false_culls.size(); ++index) {
    const auto leader = leaders_.find(judged.frame.items.object_of(false_culls[index].item));
    if (leader != leaders_.end())
      parts[{leader->second, false_culls[index].cause}].push_back(index);
  }
  for (const auto& [casualty, indices] : parts) {
    uint64_t pixels = 0;
    for (const size_t index : indices) pixels += false_culls[index].lost.size();
    const Allowance allowance = allow(ledger->second, casualty, judged.frame.frame, pixels);
    for (const size_t index : indices) allowances[index] = allowance;
  }
  return allowances;
}

BaselineFindings BaselineCheck::finish() {
  for (size_t index = 0; index < permits_.size(); ++index) {
    const BaselineEntry& entry = findings_.baseline.entries[index];
    if (findings_.states[index] != EntryState::seen && permits_[index].is_judged_whole &&
        ledgers_.at({entry.recipe, entry.view}).is_judged) {
      findings_.states[index] = EntryState::mended;
    }
  }
  return std::move(findings_);
}

}  // namespace cull
