#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <fmt/ranges.h>

#include <Iex.h>
#include <algorithm>

#include "libcull/io/capture/containers.h"
#include "libcull/io/csv_header.h"

namespace cull::containers {
namespace {

std::string depth_channel(const Imf::ChannelList& channels, const std::string& stated) {
  std::vector<std::string> names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    names.emplace_back(channel.name());
  }
  if (stated.empty() && names.size() == 1) return names.front();
  // Debuggers save a texture with one channel as red, or as grey.
  const auto wanted = stated.empty() ? std::vector<std::string>{"z", "d", "depth", "r"}
                                     : std::vector{simplified_name(stated)};
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(names, name, simplified_name);
    if (found != names.end()) return *found;
  }
  throw InputError("set channel to the one of these that holds the depth: {}",
                   fmt::join(names, ", "));
}

DepthImage read_exr_channel(Imf::InputFile& file, const ImageStatement& stated) {
  const Imf::Header& header = file.header();
  const Imath::Box2i window = header.dataWindow();
  if (window != header.displayWindow()) {
    throw InputError("its data window is not its display window; save the whole texture");
  }
  const std::string name = depth_channel(header.channels(), stated.channel);
  const Imf::PixelType type = header.channels()[name].type;
  if (type == Imf::UINT) throw InputError("channel {} holds integers, not floats", name);
  if (header.compression() > Imf::PIZ_COMPRESSION) {
    throw InputError("its compression is lossy; save it with none, RLE, ZIP or PIZ");
  }
  DepthImage image{window.size().x + 1, window.size().y + 1,
                   type == Imf::HALF ? TexelFormat::r16f : TexelFormat::r32f};
  check_size(image.width, image.height);
  image.values.resize(size_t{1} * image.width * image.height);
  Imf::FrameBuffer buffer;
  buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, image.values.data(), window));
  file.setFrameBuffer(buffer);
  file.readPixels(window.min.y, window.max.y);
  return image;
}

}  // namespace

DepthImage read_exr(std::string_view bytes, const ImageStatement& stated) {
  // Opening a file already allocates by the sizes in its header.
  Imf::Header::setMaxImageSize(kTextureSideLimit.most, kTextureSideLimit.most);
  Imf::Header::setMaxTileSize(kTextureSideLimit.most, kTextureSideLimit.most);
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  try {
    Imf::InputFile file(stream);
    return read_exr_channel(file, stated);
  } catch (const Iex::BaseExc& error) {
    throw InputError("its {} bytes are not a whole EXR image: {}", bytes.size(), error.what());
  }
}

std::string write_exr(const DepthImage& image) {
  const std::string texels =
      pack(image, image.format == TexelFormat::r16f ? image.format : TexelFormat::r32f);
  const Imf::PixelType type = image.format == TexelFormat::r16f ? Imf::HALF : Imf::FLOAT;
  Imf::Header header(image.width, image.height);
  header.channels().insert("Z", Imf::Channel(type));
  Imf::FrameBuffer buffer;
  buffer.insert("Z", Imf::Slice::Make(type, texels.data(), header.dataWindow()));
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // It finishes the bytes as it closes.
    file.setFrameBuffer(buffer);
    file.writePixels(image.height);
  }
  return stream.str();
}

}  // namespace cull::containers
