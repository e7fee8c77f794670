#include "io/maps/map_ground.hpp"

#include "io/maps/starcraft_map.hpp"
#include "io/maps/tiled/tiled_map.hpp"

namespace craterline {

Result<MapGround> load_map_ground(const File& file, const std::filesystem::path& folder, const FileTree& data) {
    if (is_tiled_map(file)) {
        CRL_TRY(TiledMap map, load_tiled_map(file, data, folder));
        return MapGround{std::move(map.terrain), {}, std::move(map.warnings)};
    }
    CRL_TRY(StarcraftMap map, load_starcraft_map(file, data));
    return MapGround{std::move(map.terrain), std::move(map.creep)};
}

} // namespace craterline
