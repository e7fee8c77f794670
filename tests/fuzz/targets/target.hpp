#pragma once

#include "files/file_tree.hpp"
#include "scene/snapshot.hpp"

namespace craterline::fuzz {

using Seeds = std::vector<ByteBuffer>;

// A reader, and as much of what uses its result as runs quickly.
struct Target {
    std::string_view name;
    Seeds (*seeds)();
    bool (*read)(const File&); // whether it took the input, as it must each seed
};

std::vector<Target> art_targets();
std::vector<Target> map_targets();
std::vector<Target> gui_targets();
std::vector<Target> game_targets();
std::vector<Target> all_targets();

// Throws unless the error names a file and a cause.
void require_clear(const Error& error);

template <class T>
bool taken(const Result<T>& result) {
    if (!result) { require_clear(result.error()); }
    return result.has_value();
}

ByteBuffer buffer_of(std::string_view text);
// By their paths in the checkout.
Seeds fixtures(std::initializer_list<std::string> paths);

const FileTree& built_in();
// Puts the file in a folder that each call shares.
std::filesystem::path on_disk(const std::string& path, Bytes bytes);
// The built-in data with that one file replaced.
FileTree modded(const std::string& path, Bytes bytes);
// A small picture of whatever is going on.
void draw(const Frame& frame);

} // namespace craterline::fuzz
