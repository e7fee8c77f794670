#include "io/maps/tiled/tiled_map.hpp"

#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "base/text.hpp"
#include "io/maps/tiled/ground_art.hpp"
#include "io/maps/tiled/ground_kinds.hpp"
#include "io/maps/tiled/named_files.hpp"
#include "io/maps/tiled/object_frame.hpp"

namespace craterline {
namespace {

constexpr std::size_t most_warnings = 100;
constexpr std::size_t most_markers = 4'096;

MapPoint middle_of(const tiled::MapLayer& layer, const tiled::Object& object) {
    const MapPosition anchor = object.tile ? object.tile->tileset->anchor : MapPosition();
    const tiled::Spot at =
        tiled::ObjectFrame(layer, object).to_map({(0.5 - anchor.x) * object.width, (0.5 - anchor.y) * object.height});
    return {floor_to_int(at.x), floor_to_int(at.y)};
}

Result<void> add_markers(const tiled::Map& source, const tiled::MapLayer& layer, TiledMap& map, const Warn& warn) {
    const std::map<std::string, std::vector<MapPoint>*> lists{
        {"start", &map.starts}, {"crystals", &map.crystals}, {"vent", &map.vents}};
    for (const tiled::Object& object : layer.objects) {
        const auto list = lists.find(folded(object.type));
        if (list == lists.end()) { continue; }
        const tiled::Origin origin{layer.origin.file, object.line};
        if (list->second->size() == most_markers) {
            return fail(origin.error(
                fmt::format("there are more than the limit of {} objects of class {}", most_markers, list->first)));
        }
        if (const MapPoint at = middle_of(layer, object); MapRect::of(source.pixels()).contains(at)) {
            list->second->push_back(at);
        } else {
            warn(origin.error(fmt::format("this object of class {} is off the map, and is ignored", list->first)));
        }
    }
    return {};
}

// Those that nothing shows are never read, and are the map's all the same.
void note_images_as_inputs(const tiled::Map& map, const tiled::NamedFiles& files) {
    const auto note = [&](const std::optional<tiled::Picture>& picture) {
        if (!picture || picture->path.empty()) { return; }
        if (const std::optional<Located> found = files.find(picture->path)) { os::note_input(found->on_disk); }
    };
    for (const tiled::MapLayer& layer : map.layers) { note(layer.picture); }
    for (const auto& tileset : map.tilesets) {
        note(tileset->picture);
        for (const auto& [id, tile] : tileset->tiles) { note(tile.picture); }
    }
}

} // namespace

bool is_tiled_map(const File& file) { return tiled::is_map(file); }

Result<TiledMap> load_tiled_map(const File& file, const FileTree& data,
                                const std::optional<std::filesystem::path>& folder) {
    const std::filesystem::path path(file.name);
    const tiled::NamedFiles files(file, folder.value_or(path.parent_path()), data);
    const tiled::Opener open = [&](const std::string& named) { return files.read(named); };
    TiledMap map{.name = path.stem().string()};
    const Warn warn = [&](const Error& warning) {
        if (map.warnings.size() < most_warnings) { map.warnings.push_back(warning); }
    };
    const Result<tiled::Map> source = tiled::parse_map(file, open, warn);
    Result<Mosaic> mosaic = source ? tiled::mosaic_of(*source, open, warn) : fail(source.error());
    if (!mosaic) {
        return fail(mosaic.error().file.empty() ? error_in(file.name, mosaic.error().cause) : mosaic.error());
    }
    note_images_as_inputs(*source, files);

    map.size = source->size;
    map.tile_size = source->tile_size;
    map.terrain.cells = tiled::cells_of(*source, warn);
    map.terrain.mosaic = std::make_shared<Mosaic>(std::move(*mosaic));
    for (const tiled::MapLayer& layer : source->layers) {
        map.layers.push_back(layer.name);
        CRL_TRY(add_markers(*source, layer, map, warn));
    }
    for (const auto& [first_gid, tileset] : source->first_gids) { map.tilesets.push_back(tileset->name); }
    return map;
}

} // namespace craterline
