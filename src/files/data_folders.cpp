#include "files/data_folders.hpp"

namespace craterline {
namespace fs = std::filesystem;

// Beside it in a build or a wheel; one level up from bin or lib; two from lib/ARCHITECTURE.
fs::path built_in_folder(const fs::path& binary) {
    constexpr std::string_view data = "share/craterline";
    std::error_code ignored;
    fs::path root = binary.parent_path();
    for (int level = 0; level < 3; ++level, root = root.parent_path()) {
        if (fs::is_directory(root / data, ignored)) { return root / data; }
    }
    return binary.parent_path() / data;
}

Result<FileTree> tree_of(const std::vector<std::string>& folders) {
    FileTree files;
    for (const std::string& folder : folders) { CRL_TRY(files.add_folder(folder)); }
    return files;
}

Result<FileTree> data_under(std::vector<std::string> folders, const fs::path& built_in) {
    folders.insert(folders.begin(), built_in.string());
    return tree_of(folders);
}

} // namespace craterline
