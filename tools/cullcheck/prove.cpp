#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/report/proof_report.h"
#include "tools/cullcheck/commands.h"
#include "tools/cullcheck/progress.h"

namespace cull::cli {
namespace {

struct ProveArguments {
  ProofRequest request;
  ProofOptions options;
  bool json = false;
};

SizeRange parse_size_range(std::string_view text) {
  const size_t dots = text.find("..");
  const Size first = parse_size(text.substr(0, dots));
  return {first, dots == std::string_view::npos ? first : parse_size(text.substr(dots + 2))};
}

ExitCode run_proof(ProveArguments arguments, const std::string& program) {
  ProofRequest& request = arguments.request;
  request.program = program;
  const bool writes = !request.folder.empty();
  arguments.options.shrinks = writes;
  const Proof proof = [&] {
    Progress progress("step");
    Observer* const observers[] = {&progress};
    return prove(load_recipe(request.recipe, request.overrides), arguments.options, observers);
  }();
  if (writes) write_proof(proof, request);
  print(arguments.json ? proof_json(proof, request) : proof_text(proof, request));
  return proof.passes() ? kPass : kCullingFailed;
}

}  // namespace

void add_prove_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<ProveArguments>();
  ProofRequest& request = arguments->request;
  ProofOptions& options = arguments->options;
  CLI::App& command = *app.add_subcommand(
      "prove", "Show a recipe safe at a resolution, or write the smallest scene that breaks it");
  command.add_option("--recipe", request.recipe, "two-phase by default")->type_name("NAME_OR_FILE");
  command.add_option("--set", request.overrides, "Override a setting; see `recipes --settings`")
      ->allow_extra_args(false)
      ->type_name("KEY=VALUE");
  command
      .add_option_function<std::string>(
          "--size", [&options](const std::string& text) { options.sizes = parse_size_range(text); },
          "The viewport, or every one in a range such as 1x1..64x64; 1920x1080 by default")
      ->type_name("WxH[..WxH]");
  command.add_option("--msaa", options.samples, "Samples a pixel: 1, 2, 4, 8 or 16");
  command.add_flag("--static", options.is_static,
                   "Leave out motion, for a recipe that is late by design");
  command.add_option("--seed", options.seed, "Chooses the scenes that are searched; 1 by default");
  command.add_option("--device", options.device,
                     "The GPU for the recipe's shaders: an index, or part of a name");
  command.add_option("--out", request.folder, "Write a small scene and path for each failure here")
      ->type_name("DIR");
  command.add_flag("--json", arguments->json,
                   "Print the result as JSON, and nothing else on stdout");
  add_threads_option(command);
  command.callback([arguments, &invocation] {
    invocation.exit_code = run_proof(*arguments, invocation.program);
  });
}

}  // namespace cull::cli
