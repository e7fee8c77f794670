#pragma once

#include "base/platform/os.hpp"
#include "files/file_tree.hpp"
#include "formats/starcraft/code_page.hpp"

// Getting at what a user names: a file, a member of an archive, or a pipe.
namespace craterline {

// The path itself, or else where the data has it.
std::filesystem::path locate_input(const std::filesystem::path& path, const FileTree& data);

// All of it, also from the data, from `archive.big!member` or from a pipe. As in Generals, a layout is looked for in
// Window/.
Result<File> read_input(const std::filesystem::path& path, const FileTree& data);

// For a title.
std::string short_name(const std::string& path);

// Whether the path is `-`, a pipe or a device, which can be read only once.
bool is_stream(const std::filesystem::path& path);

// Read as far as is needed to tell what it is.
struct InputFile {
    File file;                                  // all of it, unless it is live
    std::filesystem::path folder = {};          // from which the files that it names are looked for
    bool is_on_disk = false;                    // under its name, so that a long one need not be held in memory
    std::unique_ptr<os::InputStream> live = {}; // a feed in a pipe, from its start
    CodePage code_page = {};                    // that the user says a StarCraft file is in

    static Result<InputFile> open(const std::filesystem::path& path, const FileTree& data, const CodePage& page = {});
    static InputFile of(File file);
};

} // namespace craterline
