#pragma once

#include "options.hpp"

// Steps that the commands share for .wnd files.
namespace craterline {

// The --data folders, and the game or mod folder that `path` is or lies in. That goes over them if they hold a whole
// game, and otherwise under them. The built-in data is left out.
Result<FileTree> game_files_for(const std::filesystem::path& path, const Options& options);

// `beside` names another input, whose game folder serves if this one has none.
Result<std::unique_ptr<LayoutView>> open_layout(const File& file, const Options& options, Size size, const Warn& warn,
                                                const std::string& beside = {});
Image picture_of(LayoutView& view);

} // namespace craterline
