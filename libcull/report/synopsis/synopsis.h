// A result put into words, once, for the summary, the page and JUnit to lay out. It is made from
// the JSON, so a stored result can be shown like a fresh one. All its text is printable UTF-8.
#pragma once

#include <string>
#include <vector>

#include "libcull/io/stored_json.h"

namespace cull {

using Rows = std::vector<std::vector<std::string>>;

/// A cause with what it costs.
struct CauseLine {
  std::string cause;
  uint64_t count = 0;
  std::string meaning;
  std::string mend;       ///< Settings, or empty.
  double efficiency = 0;  ///< For a missed cull: with this and earlier causes won back.
};

struct PopLine {
  std::string sighting;  ///< "object 12 'lamp', frame 3".
  std::string loss;      ///< "54 pixels lost".
  std::string cause;
  std::string standing;  ///< Against the baseline, if there is one.
  std::string command;
  bool fails = true;
  uint64_t frame = 0;
  uint64_t first_frame = 0;
  uint64_t frames = 0;
};

/// Entries of a baseline: how many, and the largest hundred.
struct EntryLines {
  uint64_t count = 0;
  std::vector<std::string> lines;
};

struct RecipeSynopsis {
  std::string name;
  bool passed = true;
  std::string verdict;  ///< "no false cull, cull rate 80.0%, efficiency 90.0%".
  std::string settings;
  double efficiency = 0;
  Rows counts;  ///< With a row of headings.

  std::string losses;  ///< "89 pixels lost in 7 pops, the longest 2 frames".
  std::vector<CauseLine> false_causes;
  uint64_t pop_count = 0;
  uint64_t failing_pops = 0;
  std::vector<PopLine> pops;  ///< Those that fail come first.

  std::string baseline;  ///< "1 new pop, 6 accepted, 2 mended"; empty if there is nothing to say.
  EntryLines accepted;
  EntryLines mended;

  uint64_t missed_culls = 0;
  std::vector<CauseLine> ladder;
  std::string inefficiency;  ///< Empty unless that fails the run.
  std::string caveat;        ///< Why a pass would say little; or empty.
  std::vector<std::string> notes;
  std::string marginals;
};

/// A recipe's inefficiency, caveat and notes, a line each.
std::string remarks_on(const RecipeSynopsis& recipe);

struct Synopsis {
  bool passed = true;
  std::string headline;
  std::string scene;
  std::string setting;
  std::string sample_noun;
  std::string item_noun;
  bool has_min_efficiency = false;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  Rows comparison;  ///< Two rows of headings, then one for each recipe.
  std::string comparison_note;
  std::vector<RecipeSynopsis> recipes;
};

/// These throw InputError if the JSON is no result.
Synopsis synopsis_of(JsonField result);
Synopsis synopsis_of(std::string_view result_json);

}  // namespace cull
