// The tests here play on generated maps, so the readers of all others, and of packed art, are not built.
#include "files/packed_files.hpp"
#include "game/maps/melee_map.hpp"
#include "io/input.hpp"

namespace craterline {

Result<File> read_input(const std::filesystem::path& path, const FileTree& /*data*/) {
    return fail(error_in(path.string(), "this build reads no map"));
}

Result<sim::GameMap> melee_map(const File& file, const FileTree& /*data*/, const std::string& /*code_page*/) {
    return fail(error_in(file.name, "this build reads no map"));
}

std::string packed_path(std::string_view /*path*/) { return {}; }

Result<File> unpacked(File file) { return file; }

} // namespace craterline
