// Lavapipe lets a shader's loops turn 65535 times in all. After that each ends at its first turn.

layout(std430, binding = kFaultBinding) buffer Fault { int is_cut_short; };

// `unknown` is any positive number that the compiler cannot see, so that the loop stays a loop.
void report_if_cut_short(int unknown) {
  int turns = 0;
  for (int left = unknown | 2; left != 0; left >>= 1) ++turns;
  if (turns < 2) is_cut_short = 1;
}
