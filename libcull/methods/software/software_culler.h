#pragma once

#include "libcull/methods/advice.h"
#include "libcull/methods/culler.h"

namespace cull {

/// It runs on the calling thread, and gives the same verdicts with every instruction set.
std::unique_ptr<Culler> make_software_culler(const Recipe& recipe,
                                             InstructionSet set = best_instruction_set());

MethodAdvice software_advice();

}  // namespace cull
