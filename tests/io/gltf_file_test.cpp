#include <sys/resource.h>
#include <sys/stat.h>

#include "libcull/io/glb_writer.h"
#include "libcull/io/gltf/reader.h"
#include "tests/io/gltf_fixture.h"

namespace cull::testing {
namespace {

using GltfFile = GltfTest;

TEST_F(GltfFile, TakesABomAndAnyLetterCaseInTheName) {
  const std::string text = contents_of(save());
  EXPECT_EQ(load_scene_file(folder.write("models/B.GLTF", "\xEF\xBB\xBF" + text)).objects.size(),
            1);
}

TEST_F(GltfFile, FollowsRelativeUrisAsExportersWriteThem) {
  folder.write("100% data/a b.bin", binary);
  for (const char* uri :
       {"../100%25%20data/a%20b.bin", "../100% data/a b.bin", "..\\100% data\\a b.bin"}) {
    json["buffers"][0]["uri"] = uri;
    EXPECT_THAT(load_mesh().positions[1], is_at(1, 0, 0)) << uri;
  }
}

TEST_F(GltfFile, PassesOnNoUriWithASchemeOrHost) {
  const auto fail_if_asked = [](const std::string& path) {
    ADD_FAILURE() << path;
    return std::string();
  };
  for (const char* uri : {"https://example.invalid/a.bin", "//example.invalid/a.bin", "file:a"}) {
    EXPECT_THAT(refusal_of([&] { gltf::read_uri(uri, fail_if_asked); }), HasSubstr("is not read"));
  }
}

TEST_F(GltfFile, DoesNotWaitOnAPipe) {
  ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), S_IRWXU), 0);
  json["buffers"][0]["uri"] = "../pipe";
  EXPECT_THAT(refusal(), HasSubstr("\"../pipe\": cannot be read"));
}

TEST_F(GltfFile, NamesWhatIsMissingOrUnsupported) {
  EXPECT_THAT(refusal_of_file(folder.path() / "a.glb"),
              HasSubstr("a.glb: cannot be read: No such"));
  EXPECT_THAT(refusal_of_file(folder.write("a.blend", "")), HasSubstr("a.blend: not a supported"));
  EXPECT_THAT(refusal_of_file(folder.write("a.gltf", "{\n[")), HasSubstr("at line 2"));
  const std::filesystem::path file = save();
  folder.write("models/data.bin", binary.substr(0, 20));
  EXPECT_THAT(refusal_of_file(file), HasSubstr("buffers[0]: truncated: it has 20 of its 36 bytes"));
  json["asset"]["version"] = "1.0";
  EXPECT_THAT(refusal(), HasSubstr("glTF 1.0 is not supported"));
}

TEST_F(GltfFile, RefusesEveryTruncationOfAGlb) {
  write_glb(load(), folder.path() / "whole.glb");
  const std::string whole = contents_of(folder.path() / "whole.glb");
  for (size_t size = 4; size < whole.size(); ++size) {
    ASSERT_THAT(refusal_of([&] { gltf::read_scene(whole.substr(0, size), {}); }),
                HasSubstr("truncated"));
  }
}

TEST_F(GltfFile, RefusesOnlyExtensionsThatCouldChangeCoverage) {
  json["extensionsRequired"] = {"KHR_texture_basisu", "KHR_materials_sheen", "KHR_lights_punctual"};
  json["extensionsUsed"] = {"VENDOR_notes"};
  EXPECT_EQ(load().objects.size(), 1);
  add("extensionsUsed", "KHR_billboard");
  EXPECT_THAT(refusal(), HasSubstr("the extension KHR_billboard"));
  add("extensionsRequired", "VENDOR_notes");
  EXPECT_THAT(refusal(), HasSubstr("the extension VENDOR_notes"));
}

TEST_F(GltfFile, AddsUpWhatManyPrimitivesDecode) {
  for (int material = 0; material < 100; ++material) {
    Json copy = primitive();
    copy["material"] = add("materials", Json::object());
    json["meshes"][0]["primitives"].push_back(copy);
  }
  const std::string text = contents_of(save());
  const auto read_buffer = [&](const std::string& /*path*/) { return binary; };
  EXPECT_THAT(refusal_of([&] { gltf::read_scene(text, read_buffer, {1000, "bytes"}); }),
              HasSubstr("past the limit of 1000"));
}

class GltfLimitsDeathTest : public GltfTest {
 protected:
  size_t add_bare_accessor(uint64_t count) {
    return add("accessors", {{"componentType", 5126}, {"type", "VEC3"}, {"count", count}});
  }

  /// Loads the file in a process that may take `megabytes` of data.
  void expect_under_cap(rlim_t megabytes, const char* message) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    setenv("OMP_NUM_THREADS", "2", 1);  // Each thread's stack counts against the cap.
    const auto load_and_exit = [&] {
      const rlimit cap{megabytes << 20, megabytes << 20};
      setrlimit(RLIMIT_DATA, &cap);
      try {
        const Scene scene = load();
        fmt::print(stderr, "posed {} objects", Pose(scene).scene().objects.size());
      } catch (const std::runtime_error& error) {
        std::fputs(error.what(), stderr);
      }
      std::filesystem::remove_all(folder.path());
      std::_Exit(0);
    };
    EXPECT_EXIT(load_and_exit(), ::testing::ExitedWithCode(0), message);
  }

  void instance(uint64_t count) {
    node()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        add_bare_accessor(count);
  }
};

TEST_F(GltfLimitsDeathTest, AMillionInstancesFit) {
  instance(1'000'000);
  expect_under_cap(300, "posed 1000000 objects");
}

TEST_F(GltfLimitsDeathTest, RunningOutOfMemoryIsAMessage) {
  instance(4'000'000);
  expect_under_cap(100, "scene.gltf: not enough memory");
}

TEST_F(GltfLimitsDeathTest, InstancesTimesPrimitives) {
  instance(3'000'000);
  json["meshes"][0]["primitives"].push_back(Json(primitive()));
  expect_under_cap(100, "6000000 objects is past the limit of 4194304");
}

TEST_F(GltfLimitsDeathTest, Triangles) {
  attributes()["POSITION"] = add_bare_accessor(3'000'000'000);
  expect_under_cap(100, "1000000000 triangles is past the limit of 134217728");
}

TEST_F(GltfLimitsDeathTest, AnAccessorWithoutData) {
  attributes()["POSITION"] = add_bare_accessor(300'000'000);
  expect_under_cap(100, "300000000 elements in an accessor without data is past the limit");
}

TEST_F(GltfLimitsDeathTest, DracosOwnCount) {
  const std::string header("DRACO\2\2\1\0\0\0", 11);
  const std::string two_to_the_28 = "\x80\x80\x80\x80\x01";
  primitive()["extensions"]["KHR_draco_mesh_compression"]["bufferView"] =
      add_view(header + two_to_the_28 + "\x03");
  expect_under_cap(100, "268435456 triangles is past the limit");
}

}  // namespace
}  // namespace cull::testing
