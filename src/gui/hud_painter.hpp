#pragma once

#include "art/symbols.hpp"
#include "draw/draw_list.hpp"

namespace craterline {

constexpr Pixel panel_color = rgba(8, 10, 14, 200);
constexpr Pixel accent_color = opaque(0xF0D890);

// Puts the viewer's text and boxes on a draw list, at the size that the screen calls for.
class HudPainter {
public:
    explicit HudPainter(Symbols& symbols) : labels_(symbols) {}

    void set_scale(double scale) { scale_ = scale; }
    int scaled(double points) const { return round_to_int(points * scale_); }

    void begin() {
        list_.clear();
        labels_.forget_unused();
    }
    const DrawList& list() const { return list_; }

    void fill(ScreenRect area, Pixel color) { list_.items.push_back(fill_item(area, color)); }
    void place(const Sprite& sprite, ScreenPoint anchor) { list_.items.push_back(sprite_item(sprite, anchor)); }
    int width_of(const std::string& text) { return label(text).bounds().width(); }
    void write(const std::string& text, ScreenPoint left_middle, Pixel color = white) {
        write_centred(text, left_middle - ScreenPoint{label(text).bounds().left, 0}, color);
    }
    void write_centred(const std::string& text, ScreenPoint middle, Pixel color = white) {
        list_.items.push_back(sprite_item(label(text), middle, color));
    }

private:
    const Sprite& label(const std::string& text) { return labels_.get(text, scaled(14)); }

    LabelCache labels_;
    double scale_ = 1;
    DrawList list_;
};

} // namespace craterline
