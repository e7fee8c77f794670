#include "io/map_ground.hpp"

#include "io/starcraft_map.hpp"

namespace craterline {

Result<MapGround> load_map_ground(const File& file, const std::filesystem::path& /*folder*/, const FileTree& data) {
    Result<StarcraftMap> map = load_starcraft_map(file, data);
    if (!map) { return fail(map.error()); }
    return MapGround{std::move(map->terrain), std::move(map->creep)};
}

} // namespace craterline
