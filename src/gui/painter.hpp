#pragma once

#include <set>

#include "draw/sprites/flat_layer.hpp"
#include "gui/typesetting.hpp"

namespace craterline::gui {

constexpr ScreenRect everywhere{-10'000'000, -10'000'000, 10'000'000, 10'000'000};

struct ImageStyle {
    ScreenRect clip = everywhere;
    Pixel factor = unchanged; // premultiplied
    bool grey = false;
};

// Turns boxes, images and text into items of a draw list. Colours are straight. An image may be null, and then draws
// nothing.
class Painter {
public:
    using Picture = const generals::MappedImage*;

    Painter(Assets& assets, Fonts& fonts, Warn warn) : assets_(assets), fonts_(fonts), warn_(std::move(warn)) {}

    void begin(Size screen);
    // What has been painted since `begin`. It stays until the next call.
    const FlatLayer& finish();
    const FlatLayer& layer() const { return layer_; }

    // Of the window that is being drawn.
    void use(const Placement& placement) { placement_ = placement; }
    Size own_size(Picture image) const;

    void fill(ScreenRect area, Pixel color);
    void outline(ScreenRect area, Pixel color);
    void box(ScreenRect area, const generals::DrawSlot& slot);
    void line(ScreenPoint from, ScreenPoint to, Pixel color);

    void image(Picture image, ScreenRect area, const ImageStyle& style = {});
    // Side by side at its own length, from the start of `area`, with the last one cut.
    void tiles(Picture tile, ScreenRect area, bool upright = false);
    // Two caps, and tiles between them. Nothing is drawn unless all are there.
    bool strip(Picture first, Picture middle, Picture last, ScreenRect area, bool upright = false);
    // The same with whole tiles only, and then `small` ones to close the gap.
    bool strip4(std::array<Picture, 4> first_last_middle_small, ScreenRect area, bool upright = false);

    void text(const TextBlock& block, ScreenPoint corner, generals::TextColors colors, ScreenRect clip = everywhere);

private:
    struct Made {
        Sprite sprite;
        std::uint64_t key = 0;
        std::uint64_t last_used = 0;
    };
    void add(const std::string& recipe, ScreenPoint at, ScreenRect clip, Pixel factor,
             const std::function<Sprite()>& make);
    void run(const FontStyle& font, std::string_view text, ScreenPoint corner, generals::TextColors colors,
             ScreenRect clip);
    int length_of(Picture image, bool upright) const;

    Assets& assets_;
    Fonts& fonts_;
    Warn warn_;
    Placement placement_;
    ScreenRect screen_;
    std::vector<DrawItem> items_;
    std::vector<std::uint64_t> keys_;
    std::map<std::string, Made> made_;
    std::uint64_t paintings_ = 0, last_key_ = 0;
    std::set<std::string> warned_;
    FlatLayer layer_;
};

} // namespace craterline::gui
