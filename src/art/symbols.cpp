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
