#include "libcull/report/proof_report.h"
#include "python/bindings/long_call.h"

namespace cull::python {
namespace {

using Sides = std::pair<int, int>;

py::tuple prove_recipe(const Recipe& recipe, const py::dict& given, LongCall& call) {
  const auto [first, last] = given["sizes"].cast<std::pair<Sides, Sides>>();
  const ProofRequest request{.program = "cullcheck",
                             .recipe = given["source"].cast<std::string>(),
                             .overrides = given["overrides"].cast<std::vector<std::string>>(),
                             .folder = given["out"].cast<std::string>()};
  const ProofOptions options{.sizes = {{first.first, first.second}, {last.first, last.second}},
                             .samples = given["msaa"].cast<int>(),
                             .is_static = given["static"].cast<bool>(),
                             .seed = given["seed"].cast<uint32_t>(),
                             .shrinks = !request.folder.empty(),
                             .device = given["device"].cast<std::string>()};
  const Proof proof = call.run([&](const std::vector<Observer*>& observers) {
    Proof found = prove(recipe, options, observers);
    if (options.shrinks) write_proof(found, request);
    return found;
  });
  return py::make_tuple(text(proof_json(proof, request)), text(proof_text(proof, request)));
}

}  // namespace

void bind_prove(py::module_& module) {
  module.def("prove", prove_recipe);
}

}  // namespace cull::python
