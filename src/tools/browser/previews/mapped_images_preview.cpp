#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/text/plain_text.hpp"
#include "gui/assets.hpp"
#include "gui/game_files.hpp"
#include "tools/browser/previews/picture_preview.hpp"
#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {
namespace {

// The images of one INI, outlined on the texture of the one that is selected.
class MappedImagesPreview final : public PicturePreview {
public:
    MappedImagesPreview(std::vector<generals::MappedImage> images, FileTree files)
        : PicturePreview(4), images_(std::move(images)), assets_(std::move(files), "") {
        add_backdrop_choice();
        outlines_ = &add_toggle("Outlines", 'o');
        outlines_->value = 1;
        std::vector<Row> rows;
        std::set<std::string> textures;
        for (const generals::MappedImage& image : images_) {
            const TexelRect at = image.coords.value_or(TexelRect());
            rows.push_back({image.name, fmt::format("{} × {}", at.width(), at.height()),
                            fmt::format("{}, {}", at.left, at.top), image.texture.value_or(""),
                            std::to_string(image.line)});
            textures.insert(texture_of(image));
        }
        summary = counted(images_.size(), "mapped image") + " on " + counted(textures.size(), "texture");
        tables.push_back({"Images", {{"Name", 24}, {"Size", 10}, {"At", 9}, {"Texture", 32}, {"Line", 6, true}}});
        tables[0].fill(std::move(rows));
        offer_picture("Selected image", ".png", [this]() -> Result<Image> {
            const Result<Image> cut = assets_.picture(selected());
            return cut ? Result<Image>(straightened(*cut)) : cut;
        });
        select(tables[0], 0);
    }

    Result<void> draw(ImageView canvas) override {
        Result<void> drawn = PicturePreview::draw(canvas);
        for (const generals::MappedImage& image : images_) {
            if (outlines_->is_on() && texture_of(image) == texture_) {
                paint_outline(canvas, on_canvas(area_of(image)), guide_color);
            }
        }
        paint_outline(canvas, on_canvas(area_of(selected())).grown(2), selection_color, 2);
        return drawn;
    }

    std::string status() const override {
        const std::optional<TexelPoint> at = pointed_at();
        if (!at) { return selected().texture.value_or("") + ": click an image to find it in the list"; }
        const std::optional<std::size_t> image = image_at(*at);
        return fmt::format("{}, {}{}", at->x, at->y, image ? ": " + images_[*image].name : "");
    }

    std::vector<std::filesystem::path> sources() const override {
        return {assets_.sources().begin(), assets_.sources().end()};
    }

private:
    static std::string texture_of(const generals::MappedImage& image) { return folded(image.texture.value_or("")); }
    const generals::MappedImage& selected() const { return images_[*tables[0].selected]; }

    // Coords are shares of the declared size.
    TexelRect area_of(const generals::MappedImage& image) const {
        const auto scaled = [](int coordinate, std::optional<int> declared, int real) {
            const double share = static_cast<double>(coordinate) / std::max(declared.value_or(real), 1);
            return round_to_int(std::clamp(share, -1.0, 2.0) * real);
        };
        const TexelRect at = image.coords.value_or(TexelRect());
        const auto x = [&](int value) { return scaled(value, image.texture_width, picture().width()); };
        const auto y = [&](int value) { return scaled(value, image.texture_height, picture().height()); };
        return {x(at.left), y(at.top), x(at.right), y(at.bottom)};
    }

    // The smallest, since one image may take in others.
    std::optional<std::size_t> image_at(TexelPoint texel) const {
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < images_.size(); ++i) {
            const TexelRect area = area_of(images_[i]);
            if (area.contains(texel) && texture_of(images_[i]) == texture_ &&
                (!found || area.size().area() < area_of(images_[*found]).size().area())) {
                found = i;
            }
        }
        return found;
    }

    void clicked(TexelPoint texel) override {
        if (const std::optional<std::size_t> image = image_at(texel)) { select(tables[0], *image); }
    }

    void row_selected(const Table& /*table*/) override {
        const generals::MappedImage& image = selected();
        if (std::exchange(texture_, texture_of(image)) != texture_of(image)) {
            const Result<gui::Texture>& texture = assets_.texture(image.texture.value_or(""));
            const auto side = [](std::optional<int> declared) { return std::clamp(declared.value_or(512), 1, 4096); };
            warnings = texture ? std::vector<Error>() : std::vector{texture.error()};
            show(texture ? premultiplied(texture->part(TexelRect::of(texture->size)))
                         : Image({side(image.texture_width), side(image.texture_height)}));
        }
        bring_into_view(area_of(image));
    }

    std::vector<generals::MappedImage> images_;
    gui::Assets assets_;
    Control* outlines_;
    std::optional<std::string> texture_;
};

} // namespace

bool has_mapped_images(const File& file) {
    if (!folded(file.name).ends_with(".ini")) { return false; }
    const File plain = plain_text_of(file).value_or(File());
    for (std::string_view text = as_text(plain.bytes); !text.empty();) {
        std::string_view line = take_line(text);
        if (take_word(line, whitespace) == "MappedImage") { return true; }
    }
    return false;
}

PreviewResult preview_mapped_images(const File& file, const PreviewContext& around) {
    CRL_TRY(generals::Ini ini, generals::parse_ini(file));
    if (ini.images.empty()) { return preview_text(file); }
    CRL_TRY(FileTree files, game_files_for(file.name, around.data_folders));
    return std::make_unique<MappedImagesPreview>(std::move(ini.images), std::move(files));
}

} // namespace craterline::browse
