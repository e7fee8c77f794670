// Bakes the ground's materials, props and creep into the folder named on the command line.
#include <atomic>

#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "base/workers.hpp"
#include "creep.hpp"
#include "formats/starcraft/art/creep_edges.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"
#include "recipes.hpp"

namespace craterline::ground {
namespace {

struct Recipe {
    std::string_view name;
    MaterialImage (*bake)();
};
// The slowest come first, so that the threads finish together.
constexpr std::array<Recipe, 33> recipes{
    {{"pillars", pillars},   {"boulders", boulders}, {"slabs", slabs},         {"tufts", tufts},
     {"machines", machines}, {"stones", stones},     {"trees", trees},         {"lava", lava},
     {"water", water},       {"space", space},       {"crag", crag},           {"dirt", dirt},
     {"sand", sand},         {"mud", mud},           {"rocky", rocky},         {"shingle", shingle},
     {"snow", snow},         {"ice", ice},           {"grass", grass},         {"scrub", scrub},
     {"ruins", ruins},       {"cement", cement},     {"road", road},           {"sidewalk", sidewalk},
     {"metal", metal},       {"plating", plating},   {"structure", structure}, {"bridge", bridge},
     {"wall", wall},         {"roof", roof},         {"creep", flesh},         {"pebbles", pebbles},
     {"fittings", fittings}}};

// Whole map pixels, because a classic frame's offset counts in those.
TexelRect visible_part(const Image& image) {
    TexelRect box{image.width(), image.height(), 0, 0};
    for_each_point(TexelRect::of(image.size()), [&](TexelPoint at) {
        if (alpha_of(image.at(at.x, at.y)) == 0) { return; }
        box = {std::min(box.left, at.x & ~3), std::min(box.top, at.y & ~3), std::max(box.right, (at.x | 3) + 1),
               std::max(box.bottom, (at.y | 3) + 1)};
    });
    return box;
}

// Only its outline, since there is no palette to go with it.
NewGrpFrame classic_frame(const Image& cropped, TexelPoint corner) {
    constexpr int step = hd_texels_per_pixel;
    NewGrpFrame frame{{corner.x / step, corner.y / step},
                      PaletteIndices({cropped.width() / step, cropped.height() / step})};
    for_each_point(frame.indices.bounds(), [&](TexelPoint at) {
        frame.indices[at] = alpha_of(cropped.at(at.x * step + step / 2, at.y * step + step / 2)) >= 128 ? 1 : 0;
    });
    return frame;
}

Result<void> bake_creep(const std::filesystem::path& folder) {
    std::vector<Image> fills(creep_fill_count);
    for (int variant = 0; variant < creep_fill_count; ++variant) { fills[variant] = creep_fill(variant); }
    std::vector<Image> edges;
    std::vector<NewGrpFrame> classic_edges;
    for (const unsigned key : creep_edge_keys) {
        const Image whole = creep_edge(key);
        const TexelRect box = visible_part(whole);
        copy_pixels(whole.view().part(box), edges.emplace_back(box.size()).view());
        classic_edges.push_back(classic_frame(edges.back(), box.corner()));
    }
    CRL_TRY(const auto classic, write_grp(classic_edges, {tile_side, tile_side}));
    for (const auto& [name, bytes] : {std::pair{"creep.dds.vr4", write_dds_grp(fills, DxtFormat::dxt1)},
                                      {"creep.dds.grp", write_dds_grp(edges, DxtFormat::dxt5)},
                                      {"creep.grp", classic}}) {
        CRL_TRY(os::write_file(folder / name, bytes));
    }
    return {};
}

Result<void> bake(const Recipe& recipe, const std::filesystem::path& folder) {
    return os::write_file(folder / fmt::format("{}.material.planes", recipe.name), encode_material(recipe.bake()));
}

// With `only`, bakes just the material of that name, or "creep".
bool bake_into(const std::filesystem::path& folder, std::string_view only) {
    std::atomic<bool> succeeded = true;
    Workers().for_each(recipes.size() + 1, [&](std::size_t job) {
        const bool is_creep = job == recipes.size();
        if (!only.empty() && only != (is_creep ? "creep" : recipes[job].name)) { return; }
        if (const auto baked = is_creep ? bake_creep(folder) : bake(recipes[job], folder); !baked) {
            fmt::print(stderr, "{}\n", baked.error().message());
            succeeded = false;
        }
    });
    return succeeded;
}

} // namespace
} // namespace craterline::ground

int main(int count, char** arguments) {
    if (count < 2 || count > 3) {
        std::fputs("usage: bake_ground FOLDER [MATERIAL]\n", stderr);
        return 2;
    }
    return craterline::ground::bake_into(arguments[1], count == 3 ? arguments[2] : "") ? 0 : 1;
}
