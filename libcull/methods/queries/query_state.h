#pragma once

#include <memory>

#include "libcull/methods/queries/answer_book.h"
#include "libcull/methods/queries/groups.h"
#include "libcull/methods/queries/question.h"

namespace cull::queries {

/// What a culler decides by, and its account looks into.
struct State {
  Recipe recipe;
  std::unique_ptr<Asker> asker;
  Groups groups;
  AnswerBook book;

  // The items of the frame in hand that are drawn with no regard to any answer.
  ItemSet exempt = {};     ///< By role or by a `bypass` setting.
  ItemSet at_camera = {};  ///< Their group's box holds the camera.
};

std::unique_ptr<Account> make_account(State& state);

}  // namespace cull::queries
