#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/layouts.hpp"
#include "cli/picture_file.hpp"
#include "commands.hpp"
#include "draw/comparison.hpp"
#include "gui/layout_changes.hpp"

namespace craterline {
namespace {

struct Side {
    Image picture;
    std::optional<generals::Layout> layout;
};

Result<Side> open_side(const std::string& path, const std::string& other, const Options& options, const FileTree& data,
                       const Warn& warn) {
    CRL_TRY(const File file, read_input(path, data));
    if (generals::is_layout(file)) {
        CRL_TRY(const auto view, open_layout(file, options, options.size, warn, other));
        return Side{picture_of(*view), view->page().layout()};
    }
    const Result<gui::Texture> texture = gui::Texture::open(file);
    if (!texture && texture.error().cause.starts_with("not a")) {
        return fail(error_at_byte(file.name, 0, "not a layout, or a PNG, TGA or DDS picture"));
    }
    if (!texture) { return fail(texture.error()); }
    Image picture = texture->part(TexelRect::of(texture->size));
    std::ranges::transform(picture.pixels(), picture.pixels().begin(), premultiply);
    return Side{std::move(picture)};
}

Result<void> diff(const Options& options) {
    CRL_TRY(const FileTree data, open_data(options));
    CRL_TRY(const Side before, open_side(options.inputs[0], options.inputs[1], options, data, [](const Error&) {}));
    CRL_TRY(const Side after, open_side(options.inputs[1], options.inputs[0], options, data, print_warning));

    const Comparison comparison = compare(before.picture, after.picture);
    CRL_TRY(write_picture(options.output, comparison.picture.view()));
    if (before.layout && after.layout) {
        for (const std::string& line : gui::changes_between(*before.layout, *after.layout)) {
            fmt::print("{}\n", line);
        }
    }
    const std::size_t places = comparison.places.size();
    fmt::print("{}\n", places == 0 ? "the pictures are the same"
                                   : fmt::format("{} pixels differ, in {} place{}", comparison.differing_pixels, places,
                                                 places == 1 ? "" : "s"));
    return {};
}

} // namespace

Result<int> diff_command(const Options& options) {
    return lower_extension(options.output) == ".png" ? conclude(diff(options))
                                                     : refuse_usage("-o must name a .png file");
}

} // namespace craterline
