#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/platform/new_file.hpp"
#include "base/workers.hpp"
#include "formats/image/scar_sheets.hpp"
#include "marks.hpp"

namespace craterline::ground {
namespace {

using scar_sheets::side_of;
using scar_sheets::Texel;

std::uint8_t byte_of(float value) { return static_cast<std::uint8_t>(std::clamp(round_to_int(value), 0, 255)); }

void draw_sheet(const MarkShape& shape, Texel* out) {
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
        out[marks.index_of(at)] = {byte_of(128 + normal.x), byte_of(128 + normal.y), byte_of(128 * marks[at].tone),
                                   byte_of(255 * marks[at].cover * within_reach)};
    });
}

void halve(const Texel* from, int side, Texel* out) {
    for_each_point(TexelRect::of({side / 2, side / 2}), [&](TexelPoint at) {
        const Texel* corner = from + 2 * (at.y * side + at.x);
        for (const auto channel : {&Texel::east, &Texel::south, &Texel::tone, &Texel::cover}) {
            const int sum = corner[0].*channel + corner[1].*channel + corner[side].*channel + corner[side + 1].*channel;
            out[at.y * side / 2 + at.x].*channel = static_cast<std::uint8_t>((sum + 2) / 4);
        }
    });
}

Result<void> bake(const std::filesystem::path& path) {
    std::vector<Texel> texels(scar_sheets::texel_count);
    Workers().for_each(scar_sheets::kinds * scar_sheets::variants, [&](std::size_t job) {
        const int kind = static_cast<int>(job) / scar_sheets::variants;
        const int variant = static_cast<int>(job) % scar_sheets::variants;
        const auto sheet = [&](int level) { return &texels[scar_sheets::first_texel(kind, variant, level)]; };
        draw_sheet(mark_recipes[kind](hash_position(kind, variant)), sheet(0));
        for (int level = 1; level < scar_sheets::levels; ++level) {
            halve(sheet(level - 1), side_of(level - 1), sheet(level));
        }
    });
    return os::write_file(path, {reinterpret_cast<const std::uint8_t*>(texels.data()), texels.size() * sizeof(Texel)});
}

} // namespace
} // namespace craterline::ground

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: bake_scars OUT.sheets\n", stderr);
        return 2;
    }
    const craterline::Result<void> baked = craterline::ground::bake(argv[1]);
    if (!baked) { fmt::print(stderr, "{}\n", baked.error().message()); }
    return baked ? 0 : 1;
} catch (const std::exception& fault) {
    std::fprintf(stderr, "bake_scars: %s\n", fault.what());
    return 1;
}
