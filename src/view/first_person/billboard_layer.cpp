#include "view/first_person/billboard_layer.hpp"

#include <ranges>

#include "art/appearance.hpp"
#include "scene/frame.hpp"
#include "view/top_down/fog_light.hpp"
#include "view/visuals/health_bar.hpp"

namespace craterline {
namespace {

constexpr float nearest_card_depth = 5;
constexpr float effect_height = 8; // of one that is given none
constexpr Pixel warp_color = opaque(0x78B8FF), shimmer_color = opaque(0xC8E0FF);
constexpr int lowest_air_elevation = 12; // that of a lifted building
constexpr int last_level = 16;
constexpr int last_fine_level = 4; // smaller art comes only in halves, so that a far crowd shares more of it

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
    Arranger(BillboardLayer& layer, const Snapshot& seen, const HeightField& heights, const solid::Frustum& frustum,
             const solid::Scene& scene)
        : layer_(layer),
          seen_(seen),
          heights_(heights),
          frustum_(frustum),
          lens_(scene.lens),
          haze_(solid::packed_color(scene.air.haze)) {}

    void add(const PosedSprite& sprite, std::span<const PosedImage> images) {
        const SeenUnit* unit = sprite.unit;
        const float radius = unit ? half_breadth(*unit->type) : tile_side / 2.0F;
        const float texel = sprite.scale / (sprite.sprites ? sprite.sprites->density : hd_texels_per_pixel);
        float reach = widest_effect;
        for (const PosedImage& image : images) {
            reach = std::max(reach, 1.5F * static_cast<float>(image.reach) * texel);
        }
        const bool is_aloft = unit ? unit->flying : sprite.elevation >= lowest_air_elevation;
        const float lift = lift_of(sprite) + (unit ? unit->stance.z : 0) - sprite.sunk * 0.8F * radius;
        std::optional<Place> place = place_at(sprite.at, lift, is_aloft ? 1 : 0, radius, reach);
        if (!place) { return; }
        place->in_front =
            (sprite.sunk > 0 ? 0 : 0.6F * radius) + (sprite.part == PosedSprite::Part::turret ? 0.01F : 0);

        const bool is_solid = sprite.sprites != nullptr && sprite.sprites->model;
        place->body = unit;
        if (sprite.part == PosedSprite::Part::marker) { add_marker(*place, *unit->type, appearance_of(*unit, 0)); }
        for (const PosedImage& image : images) {
            place->body = image.clickable && !is_solid ? unit : nullptr;
            place->shift = vec2(image.offset.x, image.offset.y) * sprite.scale;
            add_image(*place, {.image = image.image, .frame = image.choice.frame, .tint = sprite.tint},
                      image.choice.mirrored, texel, image.mode, image.appearance);
        }
        if (sprite.carries_bar && unit != nullptr && !is_solid) {
            const float height = sprite.is_upright ? height_of(*sprite.sprites) * sprite.scale : radius;
            layer_.bar_places_.push_back({unit, place->at + vec3(0, 0, height)});
        }
    }

    void add(const StagedEffect& effect) {
        constexpr float effect_radius = 12;
        std::optional<Place> place =
            place_at(effect.at, std::max(effect.height, effect_height), effect.aloft, effect_radius, widest_effect);
        if (!place) { return; }
        if (effect.marker) { return add_marker(*place, *effect.marker, {}); }
        // It points the way that it seems to go.
        const MapPosition way = way_of(effect.heading);
        const vec2 seeming = lens_.to_screen(place->at + vec3(way.x, way.y, 0)) - lens_.to_screen(place->at);
        const float heading = heading_towards({}, {seeming.x, seeming.y});
        place->gives_light = true;
        // A blast is a ball, which what stands in it fades into. Its layers share one depth, to keep their order.
        for (const ClipLayer& layer : effect.pose.clip->layers) {
            const float radius = static_cast<float>(layer.reach) * effect.scale / hd_texels_per_pixel;
            place->in_front = std::max(place->in_front, std::min(0.45F * radius, 0.7F * place->depth));
        }
        place->softness = 1 + place->in_front;
        for (const ClipLayer& layer : std::views::reverse(effect.pose.clip->layers)) {
            const FrameChoice choice = layer.frame_for(effect.pose.step, heading);
            add_image(*place, {.image = layer.image, .frame = choice.frame, .tint = effect.tint}, choice.mirrored,
                      effect.scale / hd_texels_per_pixel, layer.mode, {});
        }
    }

private:
    struct Place {
        vec3 at{0};
        float depth = 0;
        float in_front = 0; // of its place, for what may hide it
        float softness = 0.01F;
        float light = 1, opacity = 1, haze = 0;
        bool gives_light = false;
        const SeenUnit* body = nullptr;
        vec2 shift{0}; // of the image, to the right and down as it stands
    };

    // Of its anchor above the ground. Art that is no sprite set has it in the middle.
    static float lift_of(const PosedSprite& sprite) {
        if (sprite.is_upright || sprite.stands_on_anchor) { return 0; }
        if (sprite.sprites) { return depth_of_feet(*sprite.sprites) * sprite.scale; }
        return sprite.unit ? 0.4F * static_cast<float>(sprite.unit->type->size.height) : effect_height;
    }

    // None if it cannot show.
    std::optional<Place> place_at(MapPosition at, float lift, float aloft, float radius, float reach) const {
        constexpr float last_stretch = 200; // over which it goes, so that it does not pop out of the haze
        const float along = distance(vec2(at.x, at.y), vec2(lens_.eye));
        if (along >= solid::farthest) { return std::nullopt; }
        Place place{place_over(heights_, at, lift, aloft)};
        place.depth = lens_.depth_of(place.at);
        if (place.depth < nearest_card_depth || !frustum_.touches(place.at, reach)) { return std::nullopt; }
        if (!seen_.sight.empty()) {
            place.light =
                static_cast<float>(std::max(light_of(seen_.sight.nearest(tile_at(at))), explored_light)) / full_light;
        }
        place.haze = 1 - solid::clarity_at(along);
        place.opacity = std::min(opacity_beside(lens_.eye, place.at, radius, 2 * radius),
                                 saturate((solid::farthest - along) / last_stretch));
        return place;
    }

    solid::Billboard styled(const Place& place, const Appearance& appearance) const {
        const float opacity = appearance.opacity * place.opacity * appearance.warp_opacity();
        const unsigned shown = of_256(opacity);
        const unsigned hazy = of_256(opacity * place.haze);
        const unsigned warped = of_256(opacity * (1 - place.haze) * appearance.warp_texture_share());
        solid::Billboard billboard{.depth = place.depth - place.in_front, .softness = place.softness};
        billboard.keep = (shown - hazy - warped) * of_256(place.light * appearance.brightness) >> 8;
        billboard.overlay_color = share_of(haze_, hazy) + share_of(warp_color, warped) +
                                  rgba(0, 0, 0, std::min(shown - billboard.keep, 255U));
        if (const unsigned sheen = appearance.shimmer ? (256 - shown) / 7 : 0; sheen > 0) {
            billboard.overlay_color += share_of(shimmer_color, sheen) + rgba(0, 0, 0, sheen * 3 / 4);
        }
        return billboard;
    }

    // `texel` is the size in map pixels of one of the art's finest.
    void add_image(const Place& place, BillboardCache::Key key, bool mirrored, float texel, LayerMode mode,
                   const Appearance& appearance) {
        const solid::Billboard billboard = styled(place, appearance);
        if (mode == LayerMode::shadow || (billboard.keep == 0 && billboard.overlay_color == 0)) { return; }
        const float magnified = lens_.focal_length / place.depth;
        const float finest = texel * magnified;
        while (key.level <= last_level && BillboardCache::scale_at(key.level) > finest) { ++key.level; }
        if (key.level > last_fine_level) { key.level += key.level % 2; }
        if (key.level > last_level) { return; }
        const float on_screen = finest / BillboardCache::scale_at(key.level);
        key.color = appearance.color;
        key.factor = appearance.tint == 0 ? unchanged : appearance.tint;
        key.mode = appearance.hallucination ? DrawMode::hallucination : DrawMode::normal;
        if (mode == LayerMode::additive) { key.mode = DrawMode::additive; }
        const float side = place.gives_light ? on_screen / magnified : 0;
        layer_.pending_.push_back({&layer_.cache_.require(key), billboard,
                                   lens_.to_screen(place.at) + place.shift * magnified,
                                   mirrored ? -on_screen : on_screen, mode == LayerMode::normal ? place.body : nullptr,
                                   place.at, side * side});
    }

    void add_marker(const Place& place, const UnitTraits& type, const Appearance& appearance) {
        add_image(place, {}, false, half_breadth(type) / BillboardCache::marker_radius, LayerMode::normal, appearance);
    }

    BillboardLayer& layer_;
    const Snapshot& seen_;
    const HeightField& heights_;
    const solid::Frustum& frustum_;
    const solid::Lens& lens_;
    Pixel haze_;
};

void BillboardLayer::arrange(const Snapshot& seen, const Visuals& visuals, std::optional<UnitId> hidden,
                             const HeightField& heights, const solid::Frustum& frustum, const solid::Scene& scene) {
    pending_.clear();
    bar_places_.clear();
    Arranger arranger(*this, seen, heights, frustum, scene);
    for (const PosedSprite& sprite : visuals.posed().sprites()) {
        if (sprite.unit == nullptr || sprite.unit->id != hidden) {
            arranger.add(sprite, visuals.posed().images_of(sprite));
        }
    }
    for (const StagedEffect& effect : visuals.effects()) { arranger.add(effect); }
}

void BillboardLayer::add_bar(const BarPlace& place, const solid::Lens& lens) {
    constexpr float farthest_bar = 520;
    constexpr float largest_within = 220;
    constexpr float gap = 5;
    const vec3 at = place.top + vec3(0, 0, gap);
    const float depth = lens.depth_of(at);
    if (depth < nearest_card_depth || depth > farthest_bar) { return; }
    const vec2 middle = lens.to_screen(at);
    std::vector<DrawItem> parts;
    add_health_bar(*place.unit, {round_to_int(middle.x), round_to_int(middle.y)},
                   0.8 * lens.focal_length / std::max(depth, largest_within), parts);
    for (const DrawItem& part : parts) {
        pending_.push_back({.billboard = {.area = part.area,
                                          .image = &solid_,
                                          .depth = depth - half_breadth(*place.unit->type),
                                          .keep = 0,
                                          .overlay_color = part.color}});
    }
}

void BillboardLayer::attach(solid::Scene& scene) {
    order_.clear();
    for (std::size_t index = 0; index < pending_.size(); ++index) {
        order_.emplace_back(-pending_[index].billboard.depth, index);
    }
    std::ranges::sort(order_);
    bodies_.clear();
    lights_.clear();
    for (const auto& entry : order_) {
        const PendingBillboard& pending = pending_[entry.second];
        solid::Billboard billboard = pending.billboard;
        if (pending.slot) {
            const BillboardImage& image = pending.slot->content;
            if (image.size.area() == 0) { continue; }
            if (pending.lit_area > 0 && image.blaze != vec3(0)) {
                lights_.push_back({pending.place, image.blaze * pending.lit_area});
            }
            // From the middle of the transparent border on one side to that on the other.
            const vec2 texel(pending.texel, std::abs(pending.texel));
            const vec2 first = pending.anchor + (vec2(image.corner.x, image.corner.y) + 0.5F) * texel;
            const vec2 last = first + vec2(image.size.width - 1, image.size.height - 1) * texel;
            const auto pixel = [](float at) { return round_to_int(std::clamp(at, -1e6F, 1e6F)); };
            billboard.area = {pixel(std::min(first.x, last.x)), pixel(first.y), pixel(std::max(first.x, last.x)),
                              pixel(last.y)};
            billboard.image = &image;
            billboard.step = 1.0F / texel;
            billboard.origin = (0.5F - first) / texel;
        }
        if (billboard.area.overlaps(ScreenRect::of(scene.lens.size))) {
            scene.billboards.push_back(billboard);
            bodies_.push_back(pending.body);
        }
    }
}

} // namespace craterline
