#include "layouts.hpp"

#include <fmt/core.h>

#include "gui/game_files.hpp"

namespace craterline {
namespace fs = std::filesystem;

Result<FileTree> game_files_for(const fs::path& path, const Options& options) {
    return game_files_for(path, options.data_folders);
}

Result<std::unique_ptr<LayoutView>> open_layout(const File& file, const Options& options, Size size, const Warn& warn,
                                                const std::string& beside) {
    const std::string& path = file.name;
    if (std::max(size.width, size.height) > limits::layout_side) {
        return fail(error_in(path, fmt::format("--size is past a layout's limit of {} a side", limits::layout_side)));
    }
    CRL_TRY(FileTree files, game_files_for(beside.empty() || own_folder_of(path) ? path : beside, options));
    return LayoutView::open(file, std::move(files), options.layout, size, warn);
}

Image picture_of(LayoutView& view) {
    Image picture(view.screen().size());
    view.draw(picture.view());
    return picture;
}

} // namespace craterline
