#include "gui/painter.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "draw/resample.hpp"

namespace craterline::gui {
namespace {

constexpr std::size_t kept_bytes = 96 * limits::mebibyte; // of sprites that are not showing

// From `from` to `to` along the strip, and all the way across it.
ScreenRect stretch_of(ScreenRect area, int from, int to, bool upright) {
    return upright ? ScreenRect{area.left, area.top + from, area.right, area.top + to}
                   : ScreenRect{area.left + from, area.top, area.left + to, area.bottom};
}
int extent_of(ScreenRect area, bool upright) { return upright ? area.height() : area.width(); }

Pixel greyed(Pixel p) {
    const unsigned luma = (77 * red_of(p) + 151 * green_of(p) + 28 * blue_of(p)) >> 8;
    return rgba(luma, luma, luma, alpha_of(p));
}

} // namespace

void Painter::begin(Size screen) {
    screen_ = ScreenRect::of(screen);
    items_.clear();
    keys_.clear();
    ++paintings_;
}

const FlatLayer& Painter::finish() {
    layer_.update(screen_.size(), items_, keys_);
    std::size_t idle_bytes = 0;
    for (const auto& [recipe, made] : made_) {
        idle_bytes += made.last_used == paintings_ ? 0 : made.sprite.bytes() + 32 * 1024;
    }
    if (idle_bytes > kept_bytes) {
        std::erase_if(made_, [&](const auto& entry) { return entry.second.last_used != paintings_; });
    }
    return layer_;
}

void Painter::add(const std::string& recipe, ScreenPoint at, ScreenRect clip, Pixel factor,
                  const std::function<Sprite()>& make) {
    const auto [entry, added] = made_.try_emplace(recipe);
    Made& made = entry->second;
    if (added) { made = {make(), ++last_key_}; }
    made.last_used = paintings_;
    DrawItem item = sprite_item(made.sprite, at);
    item.area = item.area.clipped(clip);
    item.factor = factor;
    items_.push_back(item);
    keys_.push_back(made.key);
}

void Painter::fill(ScreenRect area, Pixel color) {
    if (alpha_of(color) == 0 || !area.overlaps(screen_)) { return; }
    items_.push_back(fill_item(area, premultiply(color)));
    keys_.push_back(0);
}

void Painter::outline(ScreenRect area, Pixel color) {
    const ScreenRect inner = area.grown(-placement_.pixels(1));
    if (inner.empty()) { return fill(area, color); }
    fill({area.left, area.top, area.right, inner.top}, color);
    fill({area.left, inner.bottom, area.right, area.bottom}, color);
    fill({area.left, inner.top, inner.left, inner.bottom}, color);
    fill({inner.right, inner.top, area.right, inner.bottom}, color);
}

void Painter::box(ScreenRect area, const generals::DrawSlot& slot) {
    outline(area, slot.border);
    fill(area.grown(-placement_.pixels(1)), slot.color);
}

void Painter::line(ScreenPoint from, ScreenPoint to, Pixel color) {
    const int steps = std::clamp(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)), 1, limits::layout_side);
    const auto part = [&](int whole, int step) { return round_to_int(static_cast<double>(whole) * step / steps); };
    for (int step = 0; step <= steps; ++step) {
        fill(ScreenRect::at(from + ScreenPoint{part(to.x - from.x, step), part(to.y - from.y, step)},
                            {placement_.pixels(1), placement_.pixels(1)}),
             color);
    }
}

Size Painter::own_size(Picture image) const {
    const Size size = image ? image->own_size() : Size();
    return {placement_.pixels(std::max(size.width, 1)), placement_.pixels(std::max(size.height, 1))};
}

int Painter::length_of(Picture image, bool upright) const {
    return extent_of(ScreenRect::of(own_size(image)), upright);
}

void Painter::image(Picture image, ScreenRect area, const ImageStyle& style) {
    if (image == nullptr || !area.clipped(style.clip).overlaps(screen_)) { return; }
    // Of a huge one only what shows is made. Any other is made whole, so that it can be moved for nothing.
    const bool is_huge = area.size().area() > 2 * screen_.size().area();
    const ScreenRect part = (is_huge ? area.clipped(screen_) : area).moved({-area.left, -area.top});
    const std::string recipe = fmt::format("image {} {} {} {} {} {} {} {}", area.width(), area.height(), part.left,
                                           part.top, part.right, part.bottom, style.grey, image->name);
    add(recipe, area.corner(), style.clip, style.factor, [&] {
        const Result<Image> source = assets_.picture(*image);
        if (!source) {
            if (warned_.insert(source.error().file).second) { warn_(source.error()); }
            return Sprite();
        }
        const double across = static_cast<double>(source->width()) / area.width();
        const double down = static_cast<double>(source->height()) / area.height();
        Image sized(part.size());
        resample(source->view(), sized.view(), {part.left * across, across}, {part.top * down, down}, Beyond::nearest);
        if (style.grey) { std::ranges::transform(sized.pixels(), sized.pixels().begin(), greyed); }
        return Sprite::from_colors(sized.view(), {}, part.corner());
    });
}

void Painter::tiles(Picture tile, ScreenRect area, bool upright) {
    const ScreenRect shown = area.clipped(screen_);
    if (tile == nullptr || shown.empty()) { return; }
    const int length = length_of(tile, upright);
    const int hidden = upright ? shown.top - area.top : shown.left - area.left;
    for (int at = hidden / length * length; at < hidden + extent_of(shown, upright); at += length) {
        image(tile, stretch_of(area, at, at + length, upright), {.clip = area});
    }
}

bool Painter::strip(Picture first, Picture middle, Picture last, ScreenRect area, bool upright) {
    if (first == nullptr || middle == nullptr || last == nullptr) { return false; }
    const int whole = extent_of(area, upright);
    const bool has_room = length_of(first, upright) + length_of(last, upright) < whole;
    const int from = has_room ? length_of(first, upright) : whole / 2;
    const int to = has_room ? whole - length_of(last, upright) : whole / 2;
    tiles(middle, stretch_of(area, from, to, upright), upright);
    image(first, stretch_of(area, 0, from, upright));
    image(last, stretch_of(area, to, whole, upright));
    return true;
}

bool Painter::strip4(std::array<Picture, 4> first_last_middle_small, ScreenRect area, bool upright) {
    if (std::ranges::count(first_last_middle_small, nullptr) != 0) { return false; }
    const auto [first, last, middle, small] = first_last_middle_small;
    const int whole = extent_of(area, upright);
    const int from = length_of(first, upright);
    const int to = whole - length_of(last, upright);
    const int gap = std::max(to - from, 0) % length_of(middle, upright);
    const int covered = (gap / length_of(small, upright) + 1) * length_of(small, upright);
    tiles(middle, stretch_of(area, from, to - gap, upright), upright);
    tiles(small, stretch_of(area, to - gap, std::min(to - gap + covered, whole), upright), upright);
    image(first, stretch_of(area, 0, from, upright));
    image(last, stretch_of(area, to, whole, upright));
    return true;
}

void Painter::run(const FontStyle& font, std::string_view text, ScreenPoint corner, generals::TextColors colors,
                  ScreenRect clip) {
    if (text.empty()) { return; }
    const std::string recipe = fmt::format("text {} {} {} {}\n{}", font.em, font.bold, font.stretch, font.family, text);
    const int margin = Fonts::margin_of(font);
    const auto make = [&] { return Sprite::from_colors(fonts_.draw(font, text).view(), {}, {-margin, -margin}); };
    const int drop = placement_.pixels(1);
    if (alpha_of(colors.shadow) != 0) {
        add(recipe, corner + ScreenPoint{drop, drop}, clip, premultiply(colors.shadow), make);
    }
    if (alpha_of(colors.color) != 0) { add(recipe, corner, clip, premultiply(colors.color), make); }
}

void Painter::text(const TextBlock& block, ScreenPoint corner, generals::TextColors colors, ScreenRect clip) {
    const ScreenRect near = clip.clipped(screen_).grown(2 * block.line_height);
    for (std::size_t index = 0; index < block.lines.size() && corner.y < near.bottom;
         ++index, corner.y += block.line_height) {
        if (corner.y < near.top) { continue; }
        const std::string_view text = block.lines[index].text;
        const ScreenPoint start =
            corner + ScreenPoint{block.centres_lines ? (block.size.width - block.lines[index].width) / 2 : 0, 0};
        if (!block.hotkey || block.hotkey->line != index) {
            run(block.font, text, start, colors, clip);
            continue;
        }
        const std::size_t key = block.hotkey->at;
        const std::size_t rest = next_character(text, key);
        const auto after = [&](std::size_t bytes) {
            return start + ScreenPoint{fonts_.width_of(block.font, text.substr(0, bytes)), 0};
        };
        FontStyle bold = block.font;
        bold.bold = true;
        run(block.font, text.substr(0, key), start, colors, clip);
        run(block.font, text.substr(rest), after(rest), colors, clip);
        run(bold, text.substr(key, rest - key), after(key), {opaque(0xFFFF00)}, clip);
    }
}

} // namespace craterline::gui
