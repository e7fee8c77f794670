#pragma once

#include "art/symbols.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"
#include "view/look.hpp"

namespace craterline {

// Which units show as glyphs, and how. A shape says the role. Every second player's have a white pip, so that two
// sides can be told apart without their colours.
class Glyphs {
public:
    struct Worn {
        Glyph glyph;
        Pixel color = white;
        unsigned opacity = 255;
        int layer = 0; // the higher covers the lower
    };
    static constexpr int layers = 4;

    Glyphs(const Snapshot& seen, Zoom zoom, Style style);

    bool show() const { return show_; }
    // In the style of art, buildings keep theirs under the glyph, and what is no player's has none.
    bool replace_art_of(const SeenUnit& unit) const { return show_ && is_a_piece(unit) && !unit.type->building; }
    std::optional<Worn> of(const SeenUnit& unit) const;

private:
    static bool is_a_piece(const SeenUnit& unit) {
        return unit.owner != neutral && unit.presence != Presence::dying && !unit.type->spell;
    }
    int width_of(const SeenUnit& unit) const;

    PlayerMask players_;
    double zoom_, least_width_;
    bool is_all_symbols_, show_;
};

} // namespace craterline
