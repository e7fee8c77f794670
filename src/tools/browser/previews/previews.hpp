#pragma once

#include "files/file_tree.hpp"
#include "tools/browser/catalogue.hpp"
#include "tools/browser/editor/layout_document.hpp"
#include "tools/browser/previews/preview.hpp"

// A function for each kind of preview.
namespace craterline::browse {

// What a preview may need besides its file.
struct PreviewContext {
    std::vector<std::string> data_folders;
    // The built-in data, those folders, and over them what is being browsed.
    std::function<Result<FileTree>()> data;
};

// With a fault, the line or byte that it names is selected.
std::unique_ptr<Preview> preview_hex(const File& file, const std::optional<Error>& fault = {});
// Gives hex for a file that is too long.
std::unique_ptr<Preview> preview_text(const File& file, const std::optional<Error>& fault = {});
// What lies directly in an entry, or with none in the catalogue's own folder.
std::unique_ptr<Preview> preview_folder(std::shared_ptr<const Catalogue> catalogue, std::optional<std::size_t> entry,
                                        const PreviewContext& around);
PreviewResult preview_strings(const File& file);
PreviewResult preview_texture(const File& file);
PreviewResult preview_art(const File& file, const PreviewContext& around);
// Of a replay too.
PreviewResult preview_map(const File& file, const PreviewContext& around);
// A recording, or a feed on disk.
PreviewResult preview_game(const File& file, const PreviewContext& around);
PreviewResult preview_model(const File& file, const PreviewContext& around);
PreviewResult preview_layout(std::shared_ptr<LayoutDocument> document, const PreviewContext& around);
bool has_mapped_images(const File& file);
PreviewResult preview_mapped_images(const File& file, const PreviewContext& around);

} // namespace craterline::browse
