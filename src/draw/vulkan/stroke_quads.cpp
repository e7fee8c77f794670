#include <bit>

#include "draw/vulkan/quads.hpp"

namespace craterline::gpu {
namespace {

std::uint32_t as_float(double value) { return std::bit_cast<std::uint32_t>(static_cast<float>(value)); }

// By what is near the target, so that floats are exact enough however far away its ends are.
std::array<std::uint32_t, 8> values_of_line(const Stroke& line, double reach, Size size) {
    const double across = line.to.x - line.from.x;
    const double down = line.to.y - line.from.y;
    const double length = std::hypot(across, down);
    const double x = length == 0 ? 1 : across / length;
    const double y = length == 0 ? 0 : down / length;
    const double start = line.from.x * x + line.from.y * y;
    const double farthest = size.width + size.height + reach;
    const auto along = [&](double distance) { return as_float(std::clamp(distance, -farthest, farthest)); };
    return {as_float(x), as_float(y),     along(start), along(start + length), along(line.from.y * x - line.from.x * y),
            0,           as_float(reach), line.color};
}

} // namespace

void add_strokes(CommandRecorder& recorder, std::span<const Stroke> strokes, Size size) {
    if (!strokes.empty()) { recorder.use("Stroke"); }
    for (const Stroke& stroke : strokes) {
        const double reach = stroke.width / 2 + 0.5;
        const ScreenRect area = ScreenRect::between(stroke.from, stroke.to)
                                    .grown(floor_to_int(stroke.radius + reach) + 1)
                                    .clipped(ScreenRect::of(size));
        if (area.empty()) { continue; }
        recorder.add({area, stroke.radius > 0 ? words_of(as_float(stroke.from.x), as_float(stroke.from.y), 0, 0, 0,
                                                         as_float(stroke.radius), as_float(reach), stroke.color)
                                              : values_of_line(stroke, reach, size)});
    }
}

} // namespace craterline::gpu
