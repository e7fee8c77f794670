#include "peer_list.hpp"

#include "draw/sprites/pixel_rules.hpp"

namespace craterline::bench {
namespace {

PeerImage sprite_image(const DrawItem& item) {
    PeerImage image{item.sprite->has(Sprite::List::shade) ? PeerOperation::darken : PeerOperation::blend,
                    Image(item.area.size())};
    if (item.mode == DrawMode::additive) { image.operation = PeerOperation::add; }
    for_each_point(ScreenRect::of(item.area.size()), [&](ScreenPoint at) {
        const Sprite::Texel texel = item.sprite->texel_at(at);
        image.pixels.at(at.x, at.y) = tint(texel.pixel, texel.mask, item.color);
    });
    return image;
}

// The corners' light is in the four channels of `corners`.
PeerImage fog_image(int side, Pixel corners) {
    PeerImage image{PeerOperation::darken, Image({side, side}), corners == blue_of(corners) * 0x01010101U};
    const auto weight = [&](int pixel) { return static_cast<unsigned>((2 * pixel + 1) * 128 / side); };
    for_each_point(ScreenRect::of({side, side}), [&](ScreenPoint at) {
        const unsigned top = between(red_of(corners), green_of(corners), weight(at.x));
        const unsigned bottom = between(blue_of(corners), alpha_of(corners), weight(at.x));
        image.pixels.at(at.x, at.y) = rgba(0, 0, 0, full_light - between(top, bottom, weight(at.y)));
    });
    return image;
}

} // namespace

template <class Make>
std::size_t PeerLists::image_for(const void* source, std::uint32_t variant, Make make) {
    const auto [entry, added] = known_.try_emplace({source, variant}, images_.size());
    if (added) { images_.push_back(make()); }
    return entry->second;
}

void PeerLists::add_ground_and_fog(const DrawList& list, std::vector<PeerBlit>& ground, std::vector<PeerBlit>& fog) {
    const int side = list.cells.side;
    for_each_point(TileRect::of({list.cells.columns, list.cells.rows}), [&](TilePoint cell) {
        const ScreenPoint at = list.cells.corner + ScreenPoint{cell.x * side, cell.y * side};
        const Pixel* tile = list.ground[cell.y * list.cells.columns + cell.x];
        const auto tile_image = [&] {
            PeerImage image{PeerOperation::copy, Image({side, side})};
            copy_pixels({tile, side, side, side}, image.pixels.view());
            return image;
        };
        ground.push_back({image_for(tile, 0, tile_image), at});

        const std::uint8_t* above = &list.light[cell.y * (list.cells.columns + 1) + cell.x];
        const std::uint8_t* below = above + list.cells.columns + 1;
        const Pixel corners = rgba(above[0], above[1], below[0], below[1]);
        if (corners != white) {
            fog.push_back({image_for(nullptr, corners, [&] { return fog_image(side, corners); }), at});
        }
    });
}

void PeerLists::add_frame(const DrawList& list, std::span<const SpriteLayer::Origin> origins, Size view) {
    std::vector<PeerBlit>& blits = frames_.emplace_back();
    std::vector<PeerBlit> fog;
    add_ground_and_fog(list, blits, fog);
    for (std::size_t i = 0; i < list.items.size(); ++i) {
        const DrawItem& item = list.items[i];
        const ScreenRect shown = item.area.clipped(ScreenRect::of(view));
        if (shown.empty()) { continue; }
        const Pixel color = item.sprite->has(Sprite::List::tinted) ? item.color : 0;
        blits.push_back({image_for(origins[i].slot, color, [&] { return sprite_image(item); }), item.corner});
        const Image& pixels = images_[blits.back().image].pixels;
        for_each_point(shown, [&](ScreenPoint at) {
            sprite_pixels_ += pixels.at(at.x - item.corner.x, at.y - item.corner.y) != 0 ? 1 : 0;
        });
    }
    blits.insert(blits.end(), fog.begin(), fog.end());
}

} // namespace craterline::bench
