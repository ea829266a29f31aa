#pragma once

#include <string>
#include <vector>

#include "libcull/analysis/replay.h"
#include "python/bindings/bindings.h"

namespace cull::python {

/// Collects the rows of `--table` as arrays.
class TableColumns final : public Observer {
 public:
  void on_judged(const JudgedView& judged) override;

  /// An array for each column; for one of words, the words and an array of their indices.
  py::dict take();

 private:
  struct Words {
    uint32_t index_of(std::string_view word);
    void add(std::string_view word) { indices.push_back(index_of(word)); }
    py::tuple take();

    std::vector<std::string> words;
    std::vector<uint32_t> indices;
  };

  Words recipes_, views_, truths_, verdicts_, causes_;
  std::vector<int32_t> frames_, objects_, nodes_, primitives_, instances_, pixels_;
};

}  // namespace cull::python
