#include "tests/capture/captures.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string npy_file(const std::string& dict, const std::string& data) {
  return std::string("\x93NUMPY\1\0", 8) + bytes_of({static_cast<uint16_t>(dict.size())}) + dict +
         data;
}

/// Word by word from the format's description, apart from the writer.
std::string dds_file(uint32_t dxgi, uint32_t levels, const std::string& data) {
  return "DDS " + bytes_of<uint32_t>({124, 0x1007, 1, 2, 0, 0, levels}) + std::string(44, '\0') +
         bytes_of<uint32_t>({32, 4}) + "DX10" + std::string(40, '\0') +
         bytes_of<uint32_t>({dxgi, 3, 0, 1, 0}) + data;
}

std::vector<float> values_in(const std::string& bytes, Container container,
                             const ImageStatement& stated = {}) {
  return decode_depth(bytes, container, stated).front().values;
}

TEST(DepthFiles, ReadEachFormatsBits) {
  EXPECT_THAT(values_in(dds_file(55, 1, bytes_of<uint16_t>({0xFFFF, 0x3333})), Container::dds),
              ElementsAre(1, 0.2F));
  EXPECT_THAT(
      values_in(dds_file(45, 1, bytes_of<uint32_t>({0xAB000000, 0xCD333333})), Container::dds),
      ElementsAre(0, 0.2F));
  EXPECT_THAT(values_in(dds_file(20, 1, bytes_of<float>({0.5, 7, 0.25, 7})), Container::dds),
              ElementsAre(0.5, 0.25));
  EXPECT_THAT(values_in(dds_file(54, 1, bytes_of<uint16_t>({0x3C00, 0x3400})), Container::dds),
              ElementsAre(1, 0.25));
  EXPECT_THAT(
      values_in(dds_file(16, 1, bytes_of<float>({1, 2, 3, 4})), Container::dds, {.channel = "g"}),
      ElementsAre(2, 4));
  EXPECT_THAT(values_in(bytes_of<uint32_t>({9, 0x333333AB, 9, 0xFFFFFF00}), Container::raw,
                        {1, 2, TexelFormat::d24s8_gl, "", 4, 8}),
              ElementsAre(0.2F, 1));
  const auto levels = decode_depth(dds_file(41, 2, bytes_of<float>({1, 2, 3})), Container::dds, {});
  ASSERT_EQ(levels.size(), 2U);
  EXPECT_THAT(levels[1].values, ElementsAre(3));
}

TEST(DepthFiles, FollowNumpysOrderAndType) {
  const std::string data = bytes_of<double>({1, 2, 3, 4, 5, 6});
  EXPECT_THAT(
      values_in(npy_file("{'descr': '<f8', 'fortran_order': True, 'shape': (2, 3), }", data),
                Container::npy),
      ElementsAre(1, 3, 5, 2, 4, 6));
  const std::string channels =
      npy_file("{'descr': '<f8', 'fortran_order': False, 'shape': (1, 2, 3), }", data);
  EXPECT_THAT(values_in(channels, Container::npy, {.channel = "1"}), ElementsAre(2, 5));
  EXPECT_THAT(refusal_of([&] { values_in(channels, Container::npy); }), HasSubstr("3 channels"));
}

TEST(DepthFiles, NameTheFileAndTheSizesWhenShort) {
  for (const std::string_view extension : kContainerNames) {
    const std::string name = fmt::format("depth.{}", extension);
    const std::string whole = encode_depth(wall_depth(), container_of(name));
    const std::string toml = fmt::format(
        "{}[depth]\nencoding = 'reverse'\norigin = 'top-left'\n"
        "width = 64\nheight = 64\nformat = 'r32f'\nfile = '{}'",
        kCameraToml, name);
    EXPECT_THAT(
        refusal_of([&] { parse_files(toml, {{name, whole.substr(0, whole.size() - 9)}}); }),
        AllOf(HasSubstr(name), HasSubstr(std::to_string(whole.size() - 9)),
              HasSubstr(extension == "exr" ? "not a whole" : std::to_string(whole.size()))));
  }
}

TEST(DepthFiles, RefuseWhatContradictsThem) {
  const std::string file = dds_file(55, 1, bytes_of<uint16_t>({1, 2}));
  EXPECT_THAT(refusal_of([&] { values_in(file, Container::dds, {.width = 3}); }),
              HasSubstr("it is 2x1, but is stated to be 3x1"));
  EXPECT_THAT(refusal_of([&] { values_in(file, Container::dds, {.format = TexelFormat::r16f}); }),
              HasSubstr("it holds d16"));
  EXPECT_THAT(refusal_of([&] { values_in(dds_file(53, 1, "abcd"), Container::dds); }),
              HasSubstr("set format"));
  EXPECT_THAT(refusal_of([&] { values_in("", Container::raw, {99999, 99999, TexelFormat::d32}); }),
              HasSubstr("past the limit"));
}

}  // namespace
}  // namespace cull::testing
