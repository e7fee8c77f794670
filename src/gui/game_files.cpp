#include "gui/game_files.hpp"

#include "files/data_folders.hpp"
#include "gui/assets.hpp"

namespace craterline {
namespace fs = std::filesystem;

std::optional<fs::path> own_folder_of(const fs::path& path) {
    std::error_code ignored;
    const std::optional<MemberPath> packed = MemberPath::in(path.string());
    const fs::path& file = packed ? packed->archive : path;
    if (fs::is_directory(file, ignored)) { return gui::game_folder_of(file / "any.wnd").value_or(file); }
    return fs::exists(file, ignored) ? gui::game_folder_of(file) : std::nullopt;
}

bool is_whole_game(const FileTree& files) { return !files.list("Data", "language.ini").empty(); }

Result<FileTree> game_files_for(const fs::path& path, std::vector<std::string> folders) {
    Result<FileTree> given = tree_of(folders);
    const std::optional<fs::path> own = own_folder_of(path);
    const auto is_own = [&](const std::string& folder) {
        std::error_code ignored;
        return fs::equivalent(folder, *own, ignored);
    };
    if (!given || !own || std::ranges::any_of(folders, is_own)) { return given; }
    folders.insert(is_whole_game(*given) ? folders.end() : folders.begin(), own->string());
    return tree_of(folders);
}

} // namespace craterline
