#pragma once

#include <map>

#include "files/file_tree.hpp"
#include "page/opening.hpp"

namespace craterline::page {

// The files of a page, by their paths in the engine's file system.
using Files = std::map<std::string, File>;

// Where the files of a layer of data lie there. The lowest of a game's is the built-in data.
std::string folder_of_layer(std::size_t layer);

// The engine, the font and the licences, from `web/` of the built-in data. Fails where that has not been built.
Result<Files> engine_files(const FileTree& built_in);

// One gzip stream: the length of a JSON text (u32), that text, and the files end to end. The text has `files`, a path
// and a length for each; and `opening` for a page, or `samples` for the site.
Result<ByteBuffer> pack_bundle(const Files& files, nlohmann::json contents);

// The page with its bundle inside it.
Result<std::string> whole_page(const FileTree& built_in, std::string_view title, Bytes bundle);
// The page that fetches its bundle from beside itself.
Result<std::string> site_page(const FileTree& built_in, std::string_view bundle_name, Bytes bundle);

// Of a bundle, once it is inside a page.
constexpr std::size_t as_text_bytes(std::size_t bundle_bytes) { return bundle_bytes / 4 * 5; }

} // namespace craterline::page
