#pragma once

#include "page/bundle.hpp"

// Which files a page takes along. They are found by opening what it will show, and noting what that reads.
namespace craterline::page {

// The art of the game, and the observer's panels. It plays the game to its end. A StarCraft install counts only
// `with_install`.
Result<Files> files_for_game(Playback& game, const FileTree& data, bool with_install, const Warn& warn);

// The images and texts of a layout, from the game's own `files`, whose layers come after the built-in one. What is in
// an archive or a whole game counts only `with_install`, and the opening otherwise gets a notice.
Result<Files> files_for_layout(const File& layout, const FileTree& files, Opening& opening, const FileTree& built_in,
                               bool with_install, const Warn& warn);

// All of the built-in data.
Result<Files> files_for_site(const FileTree& built_in);

} // namespace craterline::page
