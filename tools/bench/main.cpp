#include <omp.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "tools/bench/benchmarks.h"

namespace {

int parse_and_run(int argc, char** argv) {
  cull::bench::Options options{.threads = omp_get_max_threads()};
  CLI::App app("Times cullcheck beside its peers. It reports, and never fails on a time.",
               "cullcheck-bench");
  CLI::Option* scene = app.add_option("scene", options.scene, "The generated city by default");
  app.add_option("--path", options.path, "Its camera rows")->type_name("FILE.csv")->needs(scene);
  app.add_option("--frames", options.frames, "Spread evenly along the path")
      ->check(CLI::Range(2, 1000))
      ->capture_default_str();
  app.add_option("--size", options.size, "The viewport; 1920x1080 by default")
      ->delimiter('x')
      ->type_name("WxH");
  app.add_option("--threads", options.threads, "For us and the peers; all by default")
      ->check(CLI::Range(1, 1024));
  app.add_option("--rounds", options.rounds, "Each time is the best of this many")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--only", options.only,
                 "Repeatable; by default all but scaling, and with a scene all but commands too")
      ->allow_extra_args(false)
      ->check(CLI::IsMember(cull::bench::benchmark_names()));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  cull::bench::run_benchmarks(options);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cullcheck-bench: %s\n", error.what());
    return 2;
  }
}
