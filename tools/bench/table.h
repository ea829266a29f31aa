#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cull::bench {

/// How a row shows its seconds or bytes.
struct Scale {
  std::string_view symbol;
  double size;
};
inline constexpr Scale kNanoseconds{"ns", 1e-9};
inline constexpr Scale kMilliseconds{"ms", 1e-3};
inline constexpr Scale kSeconds{"s", 1};
inline constexpr Scale kMegabytes{"MB", 1e6};

struct Row {
  std::string name;
  Scale scale = kMilliseconds;
  double ours = 0;
  std::optional<double> peer;
  std::string peer_name;
  /// The most wanted: of ours over the peer or, with no peer, of ours on the row's scale.
  std::optional<double> target;
  std::string remark;  ///< For a row with no target.
};

/// Measurements, with how they were made beneath them.
class Table {
 public:
  explicit Table(std::string title);

  void add(const Row& row);
  void explain(std::string_view rows, std::string_view method);

  [[nodiscard]] bool empty() const { return methods_.empty() && cells_.size() == 1; }
  [[nodiscard]] std::string text() const;

 private:
  std::string title_;
  std::vector<std::vector<std::string>> cells_;
  std::string methods_;
};

}  // namespace cull::bench
