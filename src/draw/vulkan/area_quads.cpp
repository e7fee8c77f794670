// What covers the whole target: ground, fog and pictures.
#include "draw/render_target.hpp"
#include "draw/vulkan/quads.hpp"

namespace craterline::gpu {
namespace {

// How many rows to stream at once, so that they and one more always fit.
int rows_at_once(std::size_t row_words) { return static_cast<int>(CommandRecorder::stream_words / row_words - 1); }

std::uint32_t address_of_tile(CommandRecorder& recorder, std::span<const Pixel> pixels, Serial serial) {
    if (const std::optional<std::uint32_t> known = recorder.find_in_atlas(key_of(serial))) { return *known; }
    const CommandRecorder::Room room = recorder.add_to_atlas(key_of(serial), pixels.size());
    std::ranges::copy(pixels, room.words.begin());
    return room.address;
}

} // namespace

void add_ground(CommandRecorder& recorder, const DrawList& list, Size size) {
    if (std::ranges::find(list.ground, nullptr) != list.ground.end()) { recorder.fill_with_black(); }
    recorder.use("Ground");
    const CellLayout& cells = list.cells;
    const Size tile{cells.side, cells.side};
    for (int index = 0; index < std::ssize(list.ground); ++index) {
        if (!list.ground[index]) { continue; }
        const ScreenPoint corner =
            cells.corner + ScreenPoint{index % cells.columns, index / cells.columns} * cells.side;
        const std::uint32_t address =
            address_of_tile(recorder, {list.ground[index], tile.area()}, list.ground_serials[index]);
        recorder.add({ScreenRect::at(corner, tile).clipped(ScreenRect::of(size)),
                      words_of(corner.x, corner.y, address, cells.side)});
    }
}

void add_fog(CommandRecorder& recorder, const DrawList& list, Size size) {
    if (list.light.empty()) { return; }
    const CellLayout& cells = list.cells;
    const int stride = cells.columns + 1;
    for (int first = 0; first < cells.rows; first += rows_at_once(stride)) {
        const int rows = std::min(rows_at_once(stride), cells.rows - first);
        const int bytes = (rows + 1) * stride;
        const CommandRecorder::Room room = recorder.add_to_stream(ceil_div(bytes, 4));
        std::memcpy(room.words.data(), &list.light[first * stride], bytes);
        const ScreenPoint corner = cells.corner + ScreenPoint{0, first * cells.side};
        recorder.use("Fog", words_of(corner.x, corner.y, cells.side, stride, room.address * 4));
        recorder.add(
            {ScreenRect::at(corner, {cells.columns * cells.side, rows * cells.side}).clipped(ScreenRect::of(size))});
    }
}

void add_picture(CommandRecorder& recorder, ConstImageView picture, Size size) {
    const auto row_under = [&](int y) { return texel_under(y, size.height, picture.height); };
    for (int top = 0, bottom = 0; top < size.height; top = bottom) {
        const int first = row_under(top);
        while (bottom < size.height && row_under(bottom) < first + rows_at_once(picture.width)) { ++bottom; }
        const std::uint32_t address =
            stream_pixels(recorder, picture.part(TexelRect{0, first, picture.width, row_under(bottom - 1) + 1}));
        recorder.use("Picture", words_of(picture.width, picture.height, address - first * picture.width));
        recorder.add({{0, top, size.width, bottom}});
    }
}

} // namespace craterline::gpu
