#include "layouts.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "io/input.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

std::optional<fs::path> own_folder_of(const fs::path& path) {
    std::error_code ignored;
    const std::size_t mark = folded(path.string()).find(".big!");
    const fs::path file = mark == std::string::npos ? path : fs::path(path.string().substr(0, mark + 4));
    if (fs::is_directory(file, ignored)) { return gui::game_folder_of(file / "any.wnd").value_or(file); }
    return fs::exists(file, ignored) ? gui::game_folder_of(file) : std::nullopt;
}

Result<FileTree> tree_of(const std::vector<std::string>& folders) {
    FileTree files;
    for (const std::string& folder : folders) {
        if (const Result<void> added = files.add_folder(folder); !added) { return fail(added.error()); }
    }
    return files;
}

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
    std::vector<std::string> folders = options.data_folders;
    Result<FileTree> given = tree_of(folders);
    const std::optional<fs::path> own = own_folder_of(path);
    const auto is_own = [&](const std::string& folder) {
        std::error_code ignored;
        return fs::equivalent(folder, *own, ignored);
    };
    if (!given || !own || std::ranges::any_of(folders, is_own)) { return given; }
    const auto is_whole_game = [](const FileTree& files) { return !files.list("Data", "language.ini").empty(); };
    folders.insert(is_whole_game(*given) ? folders.end() : folders.begin(), own->string());
    return tree_of(folders);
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
