#include "libcull/analysis/bake/bake.h"
#include "libcull/analysis/sweep/sweep_tasks.h"
#include "libcull/analysis/tasks/split_job.h"
#include "libcull/analysis/tasks/task.h"

namespace cull {
namespace {

using TaskRunner = std::string (*)(const nlohmann::json& body, std::span<Observer* const>);

TaskRunner runner_of(const std::string& kind) {
  const std::map<std::string, TaskRunner> runners = {
      {"bake", run_bake_task}, {"score", run_score_task}, {"prove", run_proof_task}};
  if (!runners.contains(kind)) throw InputError("there is no kind of task '{}'", kind);
  return runners.at(kind);
}

}  // namespace

std::string pack_message(const nlohmann::json& message) {
  std::string bytes;
  nlohmann::json::to_cbor(message, bytes);
  return bytes;
}

nlohmann::json unpack_message(std::string_view bytes) {
  nlohmann::json message = nlohmann::json::from_cbor(bytes, true, false);
  if (message.is_discarded()) throw InputError("this is no task or answer that cullcheck made");
  return message;
}

std::string write_task(std::string_view kind, const nlohmann::json& body) {
  return pack_message({{"version", CULLCHECK_VERSION}, {"kind", kind}, {"body", body}});
}

std::string run_task(std::string_view task, std::span<Observer* const> observers) {
  const nlohmann::json message = unpack_message(task);
  if (!message.contains("version")) throw InputError("this is no task that cullcheck made");
  if (message["version"] != CULLCHECK_VERSION) {
    throw InputError("the task comes from cullcheck {}, and this worker has {}",
                     message["version"].get<std::string>(), CULLCHECK_VERSION);
  }
  return runner_of(message.at("kind"))(message.at("body"), observers);
}

}  // namespace cull
