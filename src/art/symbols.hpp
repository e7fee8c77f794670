#pragma once

#include <map>
#include <tuple>

#include "art/art_image.hpp"
#include "draw/text/fonts.hpp"

namespace craterline {

// A diamond that stands for missing art, with those radii in pixels.
Sprite draw_marker(Size radii);

// What stands for a unit where its art would not be read.
struct Glyph {
    enum class Shape : std::uint8_t { disc, diamond, triangle, square, hexagon, cross };
    Shape shape = Shape::disc;
    int width = 0; // pixels
    bool is_hollow = false, has_pip = false;

    friend bool operator==(const Glyph&, const Glyph&) = default;
};

// Sprites that come from no file. Each takes the colour that it is drawn with, and is anchored at its centre.
// A slot is full once the cache has filled its orders.
class Symbols {
public:
    Symbols(ArtCache& cache, Warn warn) : cache_(cache), fonts_(std::move(warn)) {}

    // An ellipse with those radii in pixels.
    const SpriteSlot& selection_circle(Size radii);
    const SpriteSlot& marker(Size radii);
    const SpriteSlot& glyph(const Glyph& glyph);
    const SpriteSlot& label(const std::string& text, int size);

    // Text that changes too often to keep.
    Sprite draw_label(std::string_view text, int size);

private:
    enum class Kind : std::uint8_t { circle, marker, glyph, label };
    using Key = std::tuple<Kind, int, int, std::string>;
    const SpriteSlot& require(const Key& key, const std::function<Sprite()>& draw);

    ArtCache& cache_;
    Fonts fonts_;
    std::map<Key, SpriteSlot> slots_;
};

// Text that is kept only while one picture after another shows it.
class LabelCache {
public:
    explicit LabelCache(Symbols& symbols) : symbols_(symbols) {}

    const Sprite& get(const std::string& text, int size);
    // Between pictures.
    void forget_unused();

private:
    struct Label {
        Sprite sprite;
        bool in_use = true;
    };
    Symbols& symbols_;
    std::map<std::pair<std::string, int>, Label> labels_;
};

} // namespace craterline
