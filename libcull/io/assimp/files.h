#pragma once

#include <assimp/IOSystem.hpp>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace cull::assimp {

/// Serves Assimp the files that it asks for, so that they are checked and a missing one is known.
class Files : public Assimp::IOSystem {
 public:
  /// Assimp is to open `name`, which holds `bytes`. Any other file is a material library.
  Files(std::filesystem::path folder, const std::string& name, std::string bytes);

  bool Exists(const char* name) const override { return contents_.contains(name); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* mode) override;
  void Close(Assimp::IOStream* stream) override;

  [[nodiscard]] const std::vector<std::string>& missing() const { return missing_; }

 private:
  std::filesystem::path folder_;
  std::map<std::string, std::string> contents_;
  std::vector<std::string> missing_;
};

}  // namespace cull::assimp
