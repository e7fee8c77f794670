#include "layouts.hpp"

#include <fmt/core.h>

#include "gui/game_files.hpp"
#include "io/input.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

// A mapped file that an editor cuts short while it is being read would end the process.
Result<File> read_safely(const std::string& path, const FileTree& data) {
    const auto file = os::RandomAccessFile::open(locate_input(path, data));
    if (!file) { return read_input(path, data); }
    Result<ByteBuffer> bytes = (*file)->read_at(0, limits::gui_text_bytes + 1);
    return bytes ? Result<File>(File::holding((*file)->name(), std::move(*bytes))) : fail(bytes.error());
}

} // namespace

bool names_layout(const std::string& path, const FileTree& data) {
    if (is_stream(path)) { return false; }
    const Result<File> file = read_input(path, data);
    return file && sage::is_layout(*file);
}

Result<FileTree> game_files_for(const fs::path& path, const Options& options) {
    return game_files_for(path, options.data_folders);
}

Result<std::unique_ptr<LayoutView>> open_layout(const std::string& path, const Options& options, const FileTree& data,
                                                Size size, const Warn& warn, const std::string& beside) {
    if (std::max(size.width, size.height) > limits::layout_side) {
        return fail(error_in(path, fmt::format("--size is past a layout's limit of {} a side", limits::layout_side)));
    }
    const Result<File> file = read_safely(path, data);
    if (!file) { return fail(file.error()); }
    Result<FileTree> files = game_files_for(beside.empty() || own_folder_of(path) ? path : beside, options);
    return files ? LayoutView::open(*file, std::move(*files), options.layout, size, warn) : fail(files.error());
}

Image picture_of(LayoutView& view) {
    Image picture(view.screen().size());
    view.draw(picture.view());
    return picture;
}

} // namespace craterline
