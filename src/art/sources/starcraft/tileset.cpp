#include "art/sources/starcraft/tileset.hpp"

#include <set>

#include <fmt/core.h>

#include "base/platform/os.hpp"

namespace craterline {
namespace {

// From the best.
struct Tier {
    std::string_view folder, ground, edges; // the last two are extensions

    bool is_classic() const { return !ground.starts_with(".dds"); }
};
constexpr std::array<Tier, 5> tiers{{{"", ".dds.vr4", ".dds.grp"},
                                     {"HD2/", ".dds.vr4", ".dds.grp"},
                                     {"SD/", ".dds.vr4", ".dds.grp"},
                                     {"", ".vx4ex", ".grp"},
                                     {"", ".vx4", ".grp"}}};

class TilesetFiles {
public:
    TilesetFiles(const FileTree& files, std::string_view name, const Warn& warn)
        : files_(files), stem_(fmt::format("TileSet/{}", name)), warn_(warn) {}

    std::string ground_path(const Tier& tier) const { return fmt::format("{}{}{}", tier.folder, stem_, tier.ground); }
    bool has(const char* extension) const { return files_.contains(stem_ + extension); }
    bool has_ground(const Tier& tier) const {
        return files_.contains(ground_path(tier)) && (!tier.is_classic() || (has(".vr4") && has(".wpe")));
    }

    std::optional<Cv5> groups() {
        const Result<File> file = files_.read(stem_ + ".cv5");
        return if_sound(file.and_then(parse_cv5), "the ground is painted instead");
    }

    std::optional<ArtFile> ground(const Tier& tier) {
        return has_ground(tier) ? if_sound(open_ground(tier), "the next best ground is drawn") : std::nullopt;
    }

    std::optional<CreepEdges> edges(const Tier& tier) {
        const std::string path = fmt::format("{}{}{}", tier.folder, stem_, tier.edges);
        if (!files_.contains(path) || (tier.is_classic() && !has(".wpe"))) { return std::nullopt; }
        constexpr std::string_view instead = "the next best edges of creep are drawn";
        if (tier.is_classic()) { return if_sound(CreepEdges::open_classic(files_, path, stem_ + ".wpe"), instead); }
        const auto offsets =
            if_sound(CreepEdges::read_offsets(files_, stem_ + ".grp"), "edges of creep are placed without it");
        return if_sound(CreepEdges::open(files_, path, offsets.value_or(std::vector<TexelPoint>())), instead);
    }

private:
    Result<ArtFile> open_ground(const Tier& tier) const {
        CRL_TRY(const File file, files_.read(ground_path(tier)));
        if (!tier.is_classic()) {
            Result<ArtFile> art = ArtFile::open(file, files_);
            os::release_pages(file); // with no index, finding its frames has touched every one
            return art;
        }
        // Through the tree and not beside the table, so that a mod can replace any one of the three.
        CRL_TRY(const File cells, files_.read(stem_ + ".vr4"));
        CRL_TRY(const File colors, files_.read(stem_ + ".wpe"));
        return ArtFile::of_classic_tiles(file, cells, colors);
    }

    // Several tiers may need the same file, which gets one warning.
    template <class T>
    std::optional<T> if_sound(Result<T> opened, std::string_view instead) {
        if (opened) { return std::move(*opened); }
        if (Error fault = opened.error(); told_.insert(fault.file).second) {
            fault.cause += fmt::format("; {}", instead);
            warn_(fault);
        }
        return std::nullopt;
    }

    const FileTree& files_;
    std::string stem_;
    const Warn& warn_;
    std::set<std::string> told_;
};

std::set<std::uint16_t> megatiles_in_use(const Cv5& groups, std::span<const std::uint16_t> tile_ids) {
    std::set<std::uint16_t> used;
    for (const std::uint16_t id : tile_ids) { used.insert(groups.megatile_of(id)); }
    if (const auto fills = groups.creep_megatiles(); fills.front() != 0) { used.insert(fills.begin(), fills.end()); }
    return used;
}

} // namespace

bool Tileset::is_in(const FileTree& files, std::string_view name) {
    const Warn unused;
    const TilesetFiles install(files, name, unused);
    return install.has(".cv5") &&
           std::ranges::any_of(tiers, [&](const Tier& tier) { return install.has_ground(tier); });
}

std::optional<Tileset> Tileset::open(const FileTree& files, std::string_view name,
                                     std::span<const std::uint16_t> tile_ids, const Warn& warn) {
    if (!is_in(files, name)) { return std::nullopt; }
    TilesetFiles install(files, name, warn);
    std::optional<Cv5> groups = install.groups();
    if (!groups) { return std::nullopt; }

    Tileset tileset{std::move(*groups), {}};
    std::set<std::uint16_t> lacking = megatiles_in_use(tileset.groups, tile_ids);
    std::size_t best = 0;
    for (std::size_t tier = 0; tier < tiers.size() && !lacking.empty(); ++tier) {
        std::optional<ArtFile> art = install.ground(tiers[tier]);
        if (!art) { continue; }
        best = tileset.megatiles.empty() ? tier : best;
        tileset.megatiles.add(std::move(*art));
        std::erase_if(lacking, [&](std::uint16_t megatile) { return tileset.megatiles.has(megatile); });
    }
    if (tileset.megatiles.empty()) { return std::nullopt; }

    const auto fills = tileset.groups.creep_megatiles();
    tileset.has_creep =
        fills.front() != 0 && std::ranges::none_of(fills, [&](auto fill) { return lacking.contains(fill); });
    lacking.erase(0); // which is black anyway
    if (!lacking.empty()) {
        warn(error_in(install.ground_path(tiers[best]),
                      fmt::format("the art lacks {} of the megatiles in use, from {} on; such ground is black",
                                  lacking.size(), *lacking.begin())));
    }
    // Edges of the ground's own tier match it best.
    for (std::size_t step = 0; step < tiers.size() && tileset.has_creep && !tileset.creep_edges; ++step) {
        tileset.creep_edges = install.edges(tiers[(best + step) % tiers.size()]);
    }
    return tileset;
}

} // namespace craterline
