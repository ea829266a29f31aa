#pragma once

#include <sys/wait.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "libcull/io/glb_writer.h"
#include "libcull/report/text.h"
#include "tests/support/small_scenes.h"
#include "tests/support/test_files.h"

namespace cull::testing {

struct Finished {
  int code;
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the command as a user would, in a folder that holds `level.glb` and `walk.csv`. There,
/// with `mip.offset=-1`, the object named `=1+1 a,"b"` is lost behind a slit in a wall.
class Command : public ::testing::Test {
 protected:
  static constexpr const char* kLevel = " level.glb --path walk.csv --size 64x64 ";

  Command() {
    Scene scene;
    add_wall(scene, {-9, -9, 5, 73}, 5);
    add_wall(scene, {6, -9, 73, 73}, 5);
    add_object(scene, unit_square(), over_pixels({3.2, 20.2, 10.2, 23.8}, 20), "=1+1 a,\"b\"");
    add_wall(scene, {40, 40, 44, 44}, 20);
    write_glb(scene, folder.path() / "level.glb");
    folder.write("walk.csv",
                 "time,eye_x,eye_y,eye_z,target_x,target_y,target_z,fov\n0,0,0,0,0,0,-1,90\n1,0,0,"
                 "0,0,0,-1,90\n");
  }

  [[nodiscard]] Finished shell(const std::string& line) const {
    const TempFolder streams;
    const std::string script = "cd " + shell_word(folder.path().string()) + " && (" + line + ") >" +
                               (streams.path() / "out").string() + " 2>" +
                               (streams.path() / "err").string();
    // NOLINTNEXTLINE(bugprone-command-processor): tests type commands as a user does.
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), contents_of(streams.path() / "out"),
            contents_of(streams.path() / "err")};
  }

  /// `before` is shell text in front of the program, such as a variable or a limit.
  [[nodiscard]] Finished cullcheck(const std::string& arguments,
                                   const std::string& before = "") const {
    return shell(before + " " + shell_word(CULLCHECK_PROGRAM) + " " + arguments);
  }

  [[nodiscard]] std::map<std::filesystem::path, std::string> every_file() const {
    std::map<std::filesystem::path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      if (entry.is_regular_file()) files[entry.path()] = contents_of(entry.path());
    }
    return files;
  }

  TempFolder folder;
};

}  // namespace cull::testing
