#include "tools/cullcheck/command_line.h"

int main(int argc, char** argv) {
  return cull::cli::run_command_line(argc, argv);
}
