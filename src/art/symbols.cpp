#include "art/symbols.hpp"

#include "base/grid.hpp"

namespace craterline {
namespace {

Sprite centred_and_tintable(const Image& image) {
    const std::vector<std::uint8_t> mask(image.pixels().size(), 255);
    return Sprite::from_colors(image.view(), mask, {-image.width() / 2, -image.height() / 2});
}

// `shade(x, y)` gives the pixel at that offset from the centre.
template <class Shade>
Sprite draw_shape(Size radii, Shade shade) {
    Image image({2 * radii.width + 8, 2 * radii.height + 8});
    for_each_point(ScreenRect::of(image.size()), [&](ScreenPoint at) {
        image.at(at.x, at.y) = shade(at.x + 0.5 - image.width() / 2.0, at.y + 0.5 - image.height() / 2.0);
    });
    return centred_and_tintable(image);
}

// Of a pixel whose centre lies that many pixels inside an edge.
unsigned coverage(double inside) { return round_to_int(std::clamp(inside + 0.5, 0.0, 1.0) * 255); }

Sprite draw_circle(Size radii) {
    const double half_line = std::min(0.6 + radii.width / 60.0, 2.0);
    return draw_shape(radii, [&](double x, double y) {
        const double u = x / radii.width;
        const double v = y / radii.height;
        const double radius = std::sqrt(u * u + v * v);
        const double slope =
            std::sqrt(u * u / (radii.width * radii.width) + v * v / (radii.height * radii.height)) / radius;
        return scale(white, coverage(half_line - std::abs(radius - 1) / slope));
    });
}

// So that white text reads on any ground.
Image outlined(const Image& text, int thickness) {
    Image image(text.size());
    const ScreenRect bounds = ScreenRect::of(text.size());
    for_each_point(bounds, [&](ScreenPoint at) {
        Pixel outline = 0;
        for_each_point(ScreenRect::at(at, {1, 1}).grown(thickness).clipped(bounds),
                       [&](ScreenPoint near) { outline = std::max(outline, text.at(near.x, near.y)); });
        image.at(at.x, at.y) = over(text.at(at.x, at.y), rgba(0, 0, 0, alpha_of(outline) * 3 / 4));
    });
    return image;
}

// In pixels, for shapes of about equal area.
double depth_in(const Glyph& glyph, double x, double y) {
    const double radius = glyph.width / 2.0;
    const double across = std::abs(x);
    const double down = std::abs(y);
    switch (glyph.shape) {
        case Glyph::Shape::disc: return radius - std::sqrt(x * x + y * y);
        case Glyph::Shape::diamond: return (1.2 * radius - across - down) * std::sqrt(0.5);
        case Glyph::Shape::triangle: return 0.72 * radius - std::max(y, 0.866 * across - 0.5 * y);
        case Glyph::Shape::square: return 0.92 * radius - std::max(across, down);
        case Glyph::Shape::hexagon: return 0.92 * radius - std::max(down, 0.866 * across + 0.5 * down);
        default:
            return std::min(0.8 * radius - std::max(across, down),
                            0.2 * radius - std::abs(across - down) * std::sqrt(0.5));
    }
}

// Its dark rim parts it from its neighbours, and from any ground.
Sprite draw_glyph(const Glyph& glyph) {
    const double rim = std::clamp(glyph.width / 8.0, 0.3, 1.2);
    const int half = glyph.width * 3 / 4 + 3;
    Image image({2 * half + 1, 2 * half + 1});
    std::vector<std::uint8_t> mask;
    mask.reserve(image.pixels().size());
    for_each_point(ScreenRect::of(image.size()), [&](ScreenPoint at) {
        const double x = at.x - half;
        const double y = at.y - half;
        const double depth = depth_in(glyph, x, y);
        const unsigned hole = glyph.is_hollow ? coverage(depth - 1 - glyph.width / 10.0) : 0;
        const Pixel body = over(scale(white, coverage(depth)), rgba(0, 0, 0, coverage(depth + rim) * 7 / 8));
        image.at(at.x, at.y) = scale(body, 255 - hole * 7 / 8);
        mask.push_back(glyph.has_pip ? 255 - coverage(glyph.width / 7.0 - std::sqrt(x * x + y * y)) : 255);
    });
    return Sprite::from_colors(image.view(), mask, {-half, -half});
}

Size at_least_a_pixel(Size radii) { return {std::max(radii.width, 1), std::max(radii.height, 1)}; }

} // namespace

Sprite draw_marker(Size radii) {
    const double nearest_edge =
        radii.width * radii.height / std::sqrt(radii.width * radii.width + radii.height * radii.height);
    return draw_shape(radii, [&](double x, double y) {
        const double inside = (1 - std::abs(x) / radii.width - std::abs(y) / radii.height) * nearest_edge;
        const Pixel rim = scale(white, coverage(inside));
        return over(scale(opaque(0x606060), coverage(inside - 1 - nearest_edge / 6)), rim);
    });
}

const SpriteSlot& Symbols::require(const Key& key, const std::function<Sprite()>& draw) {
    SpriteSlot& slot = slots_[key];
    if (!cache_.pin(slot)) {
        // Drawn here and now, since a font is for one thread.
        slot.content = draw();
        const std::size_t bytes = slot.content.bytes();
        cache_.order(slot, bytes, [bytes] { return bytes; });
    }
    return slot;
}

const SpriteSlot& Symbols::selection_circle(Size radii) {
    return require({Kind::circle, radii.width, radii.height, {}}, [&] { return draw_circle(at_least_a_pixel(radii)); });
}

const SpriteSlot& Symbols::marker(Size radii) {
    return require({Kind::marker, radii.width, radii.height, {}}, [&] { return draw_marker(at_least_a_pixel(radii)); });
}

const SpriteSlot& Symbols::glyph(const Glyph& glyph) {
    const int form = static_cast<int>(glyph.shape) * 4 + (glyph.is_hollow ? 2 : 0) + (glyph.has_pip ? 1 : 0);
    return require({Kind::glyph, glyph.width, form, {}}, [&] { return draw_glyph(glyph); });
}

const SpriteSlot& Symbols::label(const std::string& text, int size) {
    return require({Kind::label, size, 0, text}, [&] { return draw_label(text, size); });
}

Sprite Symbols::draw_label(std::string_view text, int size) {
    return centred_and_tintable(outlined(fonts_.draw({"Liberation Sans", size, true}, text), 1 + size / 24));
}

const Sprite& LabelCache::get(const std::string& text, int size) {
    const auto [entry, added] = labels_.try_emplace({text, size});
    if (added) { entry->second.sprite = symbols_.draw_label(text, size); }
    entry->second.in_use = true;
    return entry->second.sprite;
}

void LabelCache::forget_unused() {
    std::erase_if(labels_, [](const auto& entry) { return !entry.second.in_use; });
    for (auto& entry : labels_) { entry.second.in_use = false; }
}

} // namespace craterline
