#include "view/first_person/billboard_layer.hpp"

#include <numbers>
#include <ranges>
#include <unordered_set>

#include "art/appearance.hpp"
#include "scene/frame.hpp"
#include "view/first_person/ground_clipmap.hpp"
#include "view/top_down/fog_light.hpp"
#include "view/visuals/health_bar.hpp"

namespace craterline {
namespace {

constexpr float nearest_card_depth = 5;
constexpr float farthest_bar = 520;
constexpr float effect_height = 8;     // of one that is given none
constexpr float low_art_slope = 0.17F; // it is seen from 10 degrees up
constexpr Pixel warp_color = opaque(0x78B8FF), shimmer_color = opaque(0xC8E0FF);
constexpr int lowest_air_elevation = 12; // that of a lifted building
constexpr int last_level = 16;
constexpr int last_fine_level = 4; // smaller art comes only in halves, so that a far crowd shares more of it

float half_breadth(const UnitTraits& type) {
    return static_cast<float>(std::max(type.size.width, type.size.height)) / 2;
}

// Of low art, in its own map pixels.
float height_of(const SpriteSet& low) {
    int top = 0;
    for (const ClipLayer& layer : low.clip(ClipName::idle)->layers) {
        top = std::min(top, layer.image->extent_of(layer.first, {.pixels_per_texel = 1}).top);
    }
    return static_cast<float>(-top) / low.density;
}

// Of art from above, in its own map pixels: how far its feet are below its anchor, which may be anywhere.
float depth_of_feet(const SpriteSet& from_above) {
    int bottom = 0;
    for (const ClipLayer& layer : from_above.clip(ClipName::idle)->layers) {
        if (layer.mode == LayerMode::shadow) { continue; }
        bottom = std::max(bottom, layer.image->extent_of(layer.first, {.pixels_per_texel = 1}).bottom);
    }
    return static_cast<float>(bottom) / hd_texels_per_pixel;
}

unsigned of_256(float share) { return static_cast<unsigned>(std::clamp(share, 0.0F, 1.0F) * 256); }

Pixel share_of(Pixel color, unsigned share) {
    return rgba(red_of(color) * share >> 8, green_of(color) * share >> 8, blue_of(color) * share >> 8, 0);
}

} // namespace

class BillboardLayer::Arranger {
public:
    Arranger(BillboardLayer& layer, const Snapshot& seen, const HeightField& height_field, const Perspective& view)
        : layer_(layer), seen_(seen), heights_(height_field), view_(view), projection_(view.projection) {}

    void add(const PosedSprite& sprite, std::span<const PosedImage> images, bool selected) {
        const SeenUnit* unit = sprite.unit;
        const float radius = unit ? half_breadth(*unit->type) : tile_side;
        const float texel = sprite.scale / (sprite.sprites ? sprite.sprites->density : hd_texels_per_pixel);
        const float reach = sprite.sprites ? static_cast<float>(sprite.sprites->reach) * texel : widest_effect;
        if (!in_view(sprite.at, reach)) { return; }

        const bool is_aloft = unit ? unit->flying : sprite.elevation >= lowest_air_elevation;
        Place place = place_at(sprite.at, lift_of(sprite) + (unit ? unit->stance.z : 0), is_aloft ? 1 : 0, radius);
        if (sprite.is_upright && unit->type->building && !is_aloft) { bring_front_down(unit->type->size, place); }
        if (sprite.part == PosedSprite::Part::turret) { place.sorted_at -= 0.01F; }
        if (sprite.part == PosedSprite::Part::mound) { place.sorted_at -= 1; }
        if (sprite.sunk > 0) { sink(sprite.sunk * 0.8F * radius, place); }

        place.body = unit;
        if (sprite.part == PosedSprite::Part::marker) { add_marker(place, *unit->type, appearance_of(*unit, 0)); }
        for (const PosedImage& image : images) {
            place.body = image.clickable ? unit : nullptr;
            place.shift = image.offset * sprite.scale;
            add_image(place, {.image = image.image, .frame = image.choice.frame, .tint = sprite.tint},
                      image.choice.mirrored, texel, image.mode, image.appearance);
        }
        if (sprite.carries_bar && unit != nullptr && has_health_bar(*unit, selected, Zoom()) &&
            place.depth < farthest_bar) {
            add_bar(*unit, place, (sprite.is_upright ? height_of(*sprite.sprites) * sprite.scale : radius) + 5);
        }
    }

    void add(const StagedEffect& effect) {
        if (!in_view(effect.at, widest_effect)) { return; }
        const Place place = place_at(effect.at, std::max(effect.height, effect_height), effect.aloft, 20);
        if (effect.marker) { return add_marker(place, *effect.marker, {}); }
        // It points the way that it seems to go.
        const MapPosition ahead = effect.at + way_of(effect.heading);
        const float heading = heading_towards(
            {projection_.column_of(effect.at), projection_.row_of(place.height, place.depth)},
            {projection_.column_of(ahead), projection_.row_of(place.height, projection_.depth_of(ahead))});
        Place in_front = place;
        in_front.sorted_at -= 20;
        for (const ClipLayer& layer : std::views::reverse(effect.pose.clip->layers)) {
            const FrameChoice choice = layer.frame_for(effect.pose.step, heading);
            add_image(in_front, {.image = layer.image, .frame = choice.frame, .tint = effect.tint}, choice.mirrored,
                      effect.scale / hd_texels_per_pixel, layer.mode, {});
        }
    }

private:
    struct Place {
        MapPosition at;
        float height = 0, depth = 0, sorted_at = 0;
        int slice = 0;
        float light = 1, opacity = 1;
        int ground_line = INT32_MAX;
        const SeenUnit* body = nullptr;
        MapPosition shift; // of the image, to the right and down as it stands
    };

    // Of its anchor above the ground. Art that is no sprite set has it in the middle.
    static float lift_of(const PosedSprite& sprite) {
        if (sprite.is_upright) { return 0; }
        if (sprite.sprites) { return depth_of_feet(*sprite.sprites) * sprite.scale; }
        return sprite.unit ? 0.4F * static_cast<float>(sprite.unit->type->size.height) : effect_height;
    }

    bool in_view(MapPosition at, float reach) const {
        const float depth = projection_.depth_of(at);
        return depth > nearest_card_depth && depth < farthest_depth &&
               std::abs(projection_.side_of(at)) - reach < depth * projection_.middle() / projection_.focal_length;
    }

    // The ground within `radius` is what it stands on, and does not hide it.
    Place place_at(MapPosition at, float lift, float aloft, float radius) const {
        Place place{.at = at, .depth = projection_.depth_of(at)};
        const float ground = heights_.height_at(at);
        place.height = lift + (aloft > 0 ? ground + (heights_.flight_level_at(at) - ground) * aloft : ground);
        place.sorted_at = place.depth;
        const auto behind = std::ranges::lower_bound(view_.slices, place.depth - radius - 4, {}, &Slice::depth);
        place.slice = std::max(static_cast<int>(behind - view_.slices.begin()) - 1, 0);
        if (!seen_.sight.empty()) {
            place.light =
                static_cast<float>(std::max(light_of(seen_.sight.nearest(tile_at(at))), explored_light)) / full_light;
        }
        // What the eye is in would fill the picture, as flyers do that overlap it, and what is lost in the haze must
        // not pop out of it.
        const float away = std::hypot(length_of(at - projection_.eye),
                                      std::max(std::abs(projection_.height - place.height) - 2 * radius, 0.0F));
        place.opacity =
            std::clamp(std::min((away - (0.7F + 1.5F * aloft) * radius - 4) / 8, (farthest_depth - place.depth) / 200),
                       0.0F, 1.0F);
        return place;
    }

    // Its art has no perspective, so from near by it would hover over the front of its own shadow. It is moved along
    // the line of sight until the two meet.
    void bring_front_down(Size footprint, Place& place) const {
        const float front = 0.42F * (static_cast<float>(footprint.width) * std::abs(projection_.ahead.x) +
                                     static_cast<float>(footprint.height) * std::abs(projection_.ahead.y));
        const float above = std::max(projection_.height - place.height, 1.0F);
        const float depth = (place.depth - front) * (1 + front * low_art_slope / above);
        place.depth = std::clamp(depth, 0.68F * place.depth, place.depth);
    }

    void sink(float depth, Place& place) const {
        place.ground_line = round_to_int(std::clamp(projection_.row_of(place.height, place.depth), 0.0F, 1e6F));
        place.height -= depth;
    }

    Billboard styled(const Place& place, const Appearance& appearance) const {
        const float opacity = appearance.opacity * place.opacity * appearance.warp_opacity();
        const float haze = haze_at(place.depth);
        const float warp = appearance.warp_texture_share();
        const unsigned whole = of_256(opacity);
        const unsigned hazy = of_256(opacity * haze);
        const unsigned warped = of_256(opacity * (1 - haze) * warp);
        Billboard billboard{.slice = place.slice};
        billboard.keep = (whole - hazy - warped) * of_256(place.light * appearance.brightness) >> 8;
        billboard.overlay_color = share_of(view_.sky.haze, hazy) + share_of(warp_color, warped) +
                                  rgba(0, 0, 0, std::min(whole - billboard.keep, 255U));
        if (const unsigned sheen = appearance.shimmer ? (256 - whole) / 7 : 0; sheen > 0) {
            billboard.overlay_color += share_of(shimmer_color, sheen) + rgba(0, 0, 0, sheen * 3 / 4);
        }
        if (appearance.shimmer || appearance.warp > 0) {
            billboard.ripple = static_cast<int>(std::fmod(seen_.time * 3, 64));
        }
        return billboard;
    }

    // `texel` is the size in map pixels of one of the art's finest.
    void add_image(const Place& place, BillboardCache::Key key, bool mirrored, float texel, LayerMode mode,
                   const Appearance& appearance) {
        const Billboard billboard = styled(place, appearance);
        if (mode == LayerMode::shadow || (billboard.keep == 0 && billboard.overlay_color == 0)) { return; }
        const float finest = texel * projection_.focal_length / place.depth;
        while (key.level <= last_level && BillboardCache::scale_at(key.level) > finest * Billboard::longest_step) {
            ++key.level;
        }
        if (key.level > last_fine_level) { key.level += key.level % 2; }
        if (key.level > last_level) { return; }
        const float on_screen = finest / BillboardCache::scale_at(key.level);
        key.color = appearance.color;
        key.factor = appearance.tint == 0 ? unchanged : appearance.tint;
        key.mode = appearance.hallucination ? DrawMode::hallucination : DrawMode::normal;
        if (mode == LayerMode::additive) { key.mode = DrawMode::additive; }
        const MapPosition shift = place.shift * (projection_.focal_length / place.depth);
        layer_.pending_.push_back(
            {&layer_.cache_.require(key), billboard, place.sorted_at, projection_.column_of(place.at) + shift.x,
             projection_.row_of(place.height, place.depth) + shift.y, mirrored ? -on_screen : on_screen,
             place.ground_line, mode == LayerMode::normal ? place.body : nullptr});
    }

    void add_marker(const Place& place, const UnitTraits& type, const Appearance& appearance) {
        add_image(place, {}, false, half_breadth(type) / BillboardCache::marker_radius, LayerMode::normal, appearance);
    }

    void add_bar(const SeenUnit& unit, const Place& place, float height) {
        const float unit_size = std::min(projection_.focal_length / place.depth, projection_.focal_length / 220);
        const ScreenPoint middle{round_to_int(projection_.column_of(place.at)),
                                 round_to_int(projection_.row_of(place.height + height, place.depth))};
        bar_.clear();
        add_health_bar(unit, middle, unit_size * 0.8, bar_);
        for (const DrawItem& part : bar_) {
            layer_.pending_.push_back({.billboard = {.area = part.area,
                                                     .image = &layer_.solid_,
                                                     .slice = place.slice,
                                                     .keep = 0,
                                                     .overlay_color = part.color},
                                       .depth = place.sorted_at});
        }
    }

    BillboardLayer& layer_;
    const Snapshot& seen_;
    const HeightField& heights_;
    const Perspective& view_;
    const Projection& projection_;
    std::vector<DrawItem> bar_;
};

void BillboardLayer::arrange(const Snapshot& seen, const Visuals& visuals, std::span<const UnitId> selected,
                             const HeightField& height_field, const Perspective& view) {
    pending_.clear();
    Arranger arranger(*this, seen, height_field, view);
    const std::unordered_set<UnitId> selection(selected.begin(), selected.end());
    for (const PosedSprite& sprite : visuals.posed().sprites()) {
        arranger.add(sprite, visuals.posed().images_of(sprite),
                     sprite.unit != nullptr && selection.contains(sprite.unit->id));
    }
    for (const StagedEffect& effect : visuals.effects()) { arranger.add(effect); }
}

void BillboardLayer::attach(Perspective& view) {
    order_.clear();
    for (std::size_t index = 0; index < pending_.size(); ++index) {
        order_.emplace_back(-pending_[index].depth, index);
    }
    std::ranges::sort(order_);
    view.billboards.clear();
    bodies_.clear();
    for (const auto& entry : order_) {
        const PendingBillboard& pending = pending_[entry.second];
        Billboard billboard = pending.billboard;
        if (pending.slot) {
            const BillboardImage& image = pending.slot->content;
            const float size = std::abs(pending.texel);
            // From the middle of the transparent border on one side to that on the other.
            const float first = pending.column + (static_cast<float>(image.corner.x) + 0.5F) * pending.texel;
            const float last = first + static_cast<float>(image.size.width - 1) * pending.texel;
            const float top = pending.row + (static_cast<float>(image.corner.y) + 0.5F) * size;
            const auto pixel = [](float at) { return round_to_int(std::clamp(at, -1e6F, 1e6F)); };
            billboard.area = {
                pixel(std::min(first, last)), pixel(top), pixel(std::max(first, last)),
                std::min(pixel(top + static_cast<float>(image.size.height - 1) * size), pending.ground_line)};
            billboard.image = &image;
            billboard.step_across = 1 / pending.texel;
            billboard.across = (0.5F - first) / pending.texel;
            billboard.step_down = 1 / size;
            billboard.down = (0.5F - top) / size;
        }
        if (billboard.area.overlaps(ScreenRect::of(view.projection.size))) {
            view.billboards.push_back(billboard);
            bodies_.push_back(pending.body);
        }
    }
}

} // namespace craterline
