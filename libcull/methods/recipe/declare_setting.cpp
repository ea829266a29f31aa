#include "libcull/methods/recipe/declare_setting.h"

namespace cull::declare {

Setting flag(const Field& field, std::string_view help) {
  return {field.key, field.get, field.put, Setting::Kind::flag, help, {{"false", 0}, {"true", 1}}};
}

Setting integer(const Field& field, int least, int most, std::string_view help) {
  return {field.key, field.get, field.put,   Setting::Kind::integer,
          help,      {},        1.0 * least, 1.0 * most};
}

Setting number(const Field& field, double least, double most, std::string_view help) {
  return {field.key, field.get, field.put, Setting::Kind::number, help, {}, least, most};
}

Setting choice(const Field& field, std::vector<Setting::Choice> choices, std::string_view help) {
  return {field.key, field.get, field.put, Setting::Kind::choice, help, std::move(choices)};
}

Setting text(std::string_view key, Setting::Kind kind, std::string (*get)(const Recipe&),
             void (*put)(Recipe&, std::string_view), std::string_view help) {
  return {.key = key,
          .get = [](const Recipe&) { return 0.0; },
          .put = [](Recipe&, double) {},
          .kind = kind,
          .help = help,
          .get_text = get,
          .put_text = put};
}

}  // namespace cull::declare
