#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/platform/new_file.hpp"
#include "base/workers.hpp"
#include "formats/image/scar_sheets.hpp"
#include "marks.hpp"

namespace craterline::ground {
namespace {

using scar_sheets::side_of;

std::uint8_t byte_of(float value) { return static_cast<std::uint8_t>(std::clamp(round_to_int(value), 0, 255)); }

void draw_sheet(const MarkShape& shape, int top, BytePlanes& planes) {
    constexpr int side = side_of(0);
    constexpr float step = 4.0F / side;
    Grid<Mark, Texels> marks({side, side});
    const auto place_of = [](TexelPoint at) { return vec2{(at.x + 0.5F) * step - 2, (at.y + 0.5F) * step - 2}; };
    for_each_point(marks.bounds(), [&](TexelPoint at) { marks[at] = shape(place_of(at)); });
    for_each_point(marks.bounds(), [&](TexelPoint at) {
        const auto rise = [&](TexelPoint way) {
            return (marks.nearest(at + way).height - marks.nearest(at - way).height) / (2 * step);
        };
        const vec2 slope{rise({1, 0}), rise({0, 1})};
        const float within_reach = smoothstep(1.96F, 1.75F, length(place_of(at)));
        const vec2 normal = slope * (-127 * within_reach / std::sqrt(1 + dot(slope, slope)));
        const TexelPoint place{at.x, top + at.y};
        planes[0][place] = byte_of(128 + normal.x);
        planes[1][place] = byte_of(128 + normal.y);
        planes[2][place] = byte_of(128 * marks[at].tone);
        planes[3][place] = byte_of(255 * marks[at].cover * within_reach);
    });
}

Result<void> bake(const std::filesystem::path& path) {
    constexpr int step = 4; // so that 128, which is no change, stays as it is
    BytePlanes planes;
    planes.fill(BytePlane(scar_sheets::planes_size));
    Workers().for_each(scar_sheets::kinds * scar_sheets::variants, [&](std::size_t job) {
        const int sheet = static_cast<int>(job);
        const int kind = sheet / scar_sheets::variants;
        draw_sheet(mark_recipes[kind](hash_position(kind, sheet % scar_sheets::variants)), sheet * side_of(0), planes);
    });
    return os::write_file(path, pack_planes(planes, step));
}

} // namespace
} // namespace craterline::ground

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: bake_scars OUT.sheets.planes\n", stderr);
        return 2;
    }
    const craterline::Result<void> baked = craterline::ground::bake(argv[1]);
    if (!baked) { fmt::print(stderr, "{}\n", baked.error().message()); }
    return baked ? 0 : 1;
} catch (const std::exception& fault) {
    std::fprintf(stderr, "bake_scars: %s\n", fault.what());
    return 1;
}
