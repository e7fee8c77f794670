#include "view/top_down/sprite_layer.hpp"

#include <ranges>
#include <unordered_set>

#include "view/top_down/glyphs.hpp"
#include "view/top_down/sprite_order.hpp"
#include "view/top_down/sprite_style.hpp"
#include "view/visuals/health_bar.hpp"
#include "view/visuals/selection_circle.hpp"

namespace craterline {
namespace {

constexpr int culling_margin = 4; // screen pixels, for what resampling and rounding add

} // namespace

Viewpoint viewpoint_of(const Camera& camera) {
    return {camera.area().grown(static_cast<int>((culling_margin + 1) / camera.zoom.factor()) + 1)};
}

class SpriteLayer::Arranger {
public:
    Arranger(SpriteLayer& layer, const Snapshot& seen, Visuals& visuals, const Camera& camera, Style style,
             std::span<const UnitId> selected, std::vector<DrawItem>& items)
        : layer_(layer),
          seen_(seen),
          visuals_(visuals),
          posed_(visuals.posed()),
          camera_(camera),
          style_(style),
          glyphs_(seen, camera.zoom, style),
          selected_(selected.begin(), selected.end()),
          items_(items),
          pixels_per_texel_(static_cast<float>(camera.zoom.factor() / hd_texels_per_pixel)) {}

    void arrange() {
        if (style_ == Style::art) { add_art(); }
        if (glyphs_.show()) { add_glyphs(); }
    }

private:
    void add_art() {
        // Effects are numbered after the sprites.
        std::vector<std::uint64_t>& order = layer_.order_;
        const auto queue = [&](std::uint32_t depth) { order.push_back(std::uint64_t{depth} << 32 | order.size()); };
        const std::span<const PosedSprite> sprites = posed_.sprites();
        for (const PosedSprite& sprite : sprites) {
            queue(depth_order(sprite.elevation, sprite.at.y, sprite.is_over_body));
        }
        for (std::size_t i = 0; i < visuals_.effects().size(); ++i) { queue(depth_order(effect_elevation, 0, false)); }
        std::ranges::sort(order);

        for (const std::uint64_t entry : order) {
            const auto index = static_cast<std::uint32_t>(entry);
            if (index < sprites.size()) {
                add_sprite(sprites[index]);
            } else {
                add_effect(visuals_.effects()[index - sprites.size()]);
            }
        }
    }

    void add_glyphs() {
        std::array<std::vector<std::pair<const SeenUnit*, Glyphs::Worn>>, Glyphs::layers> layers;
        for (const SeenUnit& unit : seen_.units) {
            if (const auto worn = glyphs_.of(unit)) { layers[worn->layer].emplace_back(&unit, *worn); }
        }
        Glyph last;
        const SpriteSlot* slot = nullptr;
        for (const auto& [unit, worn] : layers | std::views::join) {
            const ScreenPoint at = camera_.to_screen(unit->stance.at);
            const int width = worn.glyph.width;
            if (!ScreenRect::of(camera_.size).grown(width + 2 * culling_margin).contains(at)) { continue; }
            if (is_selected(*unit)) {
                add({}, {&layer_.symbols_.selection_circle({width * 3 / 4 + 2, width * 3 / 4 + 2}), at});
            }
            if (std::exchange(last, worn.glyph) != worn.glyph) { slot = &layer_.symbols_.glyph(worn.glyph); }
            add({.color = worn.color, .factor = scale(unchanged, worn.opacity)}, {slot, at, unit});
        }
    }

    bool in_view(ScreenPoint at, float reach_texels) const {
        const int reach = static_cast<int>(reach_texels * pixels_per_texel_) + culling_margin;
        return ScreenRect::of(camera_.size).grown(reach).contains(at);
    }

    Size on_screen(double width, double height) const {
        return {round_to_int(width * camera_.zoom.factor()), round_to_int(height * camera_.zoom.factor())};
    }

    // Screen pixels by which its height moves a unit up. Its shadow and its circle stay on the ground.
    int rise_of(const SeenUnit* unit) const {
        return unit == nullptr || unit->stance.z == 0 ? 0 : on_screen(0, unit->stance.z * rise_per_height).height;
    }

    bool is_selected(const SeenUnit& unit) const {
        return !selected_.empty() && unit.presence == Presence::plain && selected_.contains(unit.id);
    }

    bool has_circle(const PosedSprite& sprite) const {
        const bool is_body = sprite.part == PosedSprite::Part::body || sprite.part == PosedSprite::Part::marker;
        return is_body && sprite.unit != nullptr && is_selected(*sprite.unit);
    }

    void add(const DrawItem& item, const Origin& origin) {
        items_.push_back(item);
        layer_.origins_.push_back(origin);
    }

    // Built in place, because copying a struct that was just written field by field stalls the processor.
    void add_image(const PosedImage& image, float scale, Pixel tint, const Origin& origin) {
        ScreenPoint anchor = origin.anchor;
        if (image.offset != MapPosition{}) {
            // Rounded apart, so that the images of a sprite do not shift against one another as it moves.
            const Size offset = on_screen(image.offset.x * scale, image.offset.y * scale);
            anchor = anchor + ScreenPoint{offset.width, offset.height};
        }
        const Appearance& appearance = image.appearance;
        const bool is_body = image.mode == LayerMode::normal;
        const bool shimmers = appearance.shimmer && is_body;
        if ((!shimmers && appearance.opacity <= 0) || !in_view(anchor, static_cast<float>(image.reach) * scale)) {
            return;
        }

        const bool is_shadow = image.mode == LayerMode::shadow;
        const SpriteStyle style{pixels_per_texel_ * scale, is_shadow, is_shadow ? 0 : tint};
        const SpriteSlot* slot =
            layer_.requests_.emplace_back(*image.image, image.choice.frame, image.choice.mirrored, style, layer_.cache_)
                .slot();
        const auto add_origin = [&] {
            layer_.origins_.emplace_back(slot, anchor, is_body && image.clickable ? origin.unit : nullptr,
                                         origin.ground_line);
        };
        if (shimmers) {
            items_.push_back(shimmer_item(camera_.zoom, seen_.time));
            add_origin();
        }
        if (appearance.opacity <= 0) { return; }
        style_item(items_.emplace_back(), appearance, image.mode, seen_.time);
        add_origin();
    }

    void add_usual_circle(const SeenUnit& unit) {
        constexpr double roundness = 0.68;
        const Size size = unit.type->size;
        const double radius = circle_radius(unit);
        const MapPosition feet = unit.stance.at + MapPosition{0, static_cast<float>(size.height) / 10};
        add({.color = circle_color(seen_, unit)},
            {&layer_.symbols_.selection_circle(on_screen(radius, radius * roundness)), camera_.to_screen(feet)});
    }

    void add_circle(const SeenUnit& unit) {
        const UnitMarks marks = visuals_.marks_of(unit);
        if (!marks.circle) { return add_usual_circle(unit); }
        add_image({.image = marks.circle,
                   .offset = {0, static_cast<float>(marks.circle_below)},
                   .reach = marks.circle->reach(),
                   .appearance = {.color = circle_color(seen_, unit)}},
                  1, 0, {nullptr, camera_.to_screen(unit.stance.at)});
    }

    void add_bar(const SeenUnit& unit) {
        constexpr float gap = 4; // map pixels below its footprint
        if (!has_health_bar(unit, is_selected(unit), camera_.zoom)) { return; }
        const UnitMarks marks = visuals_.marks_of(unit);
        if (!marks.has_bar) { return; }
        if (marks.boxed_bar) {
            const ScreenPoint below{0, on_screen(0, marks.boxed_bar->below).height - rise_of(&unit)};
            add_boxed_health_bar(unit, marks.boxed_bar->width, camera_.to_screen(unit.stance.at) + below,
                                 camera_.zoom.factor(), items_);
        } else {
            const MapPosition below{
                0, static_cast<float>(unit.type->size.height) * unit.scale / 2 + gap - unit.stance.z * rise_per_height};
            add_health_bar(unit, camera_.to_screen(unit.stance.at + below), camera_.zoom.factor(), items_);
        }
        layer_.origins_.resize(items_.size());
    }

    void add_marker(const UnitTraits& type, const Appearance& appearance, Origin origin) {
        constexpr std::size_t longest_label = 32;
        constexpr double fixed_text_size = 8;
        constexpr double zoomed_text_size = 3;
        const Size radii = on_screen(type.size.width / 2.0, type.size.height / 2.0);
        origin.slot = &layer_.symbols_.marker(radii);
        if (appearance.shimmer) { add(shimmer_item(camera_.zoom, seen_.time), origin); }
        if (appearance.opacity <= 0) { return; }
        add({}, origin);
        style_item(items_.back(), {appearance.color, appearance.opacity, appearance.brightness}, LayerMode::normal,
                   seen_.time);
        if (camera_.zoom.factor() < 1) { return; }
        const int size = round_to_int(fixed_text_size + zoomed_text_size * camera_.zoom.factor());
        add({}, {&layer_.symbols_.label(type.name.substr(0, longest_label), size),
                 origin.anchor - ScreenPoint{0, radii.height + size * 2 / 3}});
    }

    // It sinks until only its back shows, while the ground rises to meet it. Lengths are shares of its shorter side.
    void sink(const PosedSprite& sprite, Origin& origin) const {
        constexpr double first_ground_line = 0.8;
        constexpr double ground_rise = 0.65;
        constexpr double depth = 0.4;
        const int side = std::min(sprite.unit->type->size.width, sprite.unit->type->size.height);
        origin.ground_line =
            origin.anchor.y + on_screen(0, side * (first_ground_line - ground_rise * sprite.sunk)).height;
        origin.anchor.y += on_screen(0, side * depth * sprite.sunk).height;
    }

    // Its circle goes over its shadows and under the rest.
    void add_sprite(const PosedSprite& sprite) {
        if (sprite.unit != nullptr && glyphs_.replace_art_of(*sprite.unit)) { return; }
        Origin origin{nullptr, camera_.to_screen(sprite.at), sprite.unit};
        const int rise = rise_of(sprite.unit);
        origin.anchor.y -= rise;
        bool circle_is_due = has_circle(sprite);
        if (sprite.part == PosedSprite::Part::marker) {
            if (circle_is_due) { add_circle(*sprite.unit); }
            add_marker(*sprite.unit->type, appearance_of(*sprite.unit, 0), origin);
        }
        if (sprite.sunk > 0) { sink(sprite, origin); }
        for (const PosedImage& image : posed_.images_of(sprite)) {
            if (image.mode != LayerMode::shadow && std::exchange(circle_is_due, false)) { add_circle(*sprite.unit); }
            const int drop = image.mode == LayerMode::shadow ? rise : 0;
            origin.anchor.y += drop;
            add_image(image, sprite.scale, sprite.tint, origin);
            origin.anchor.y -= drop;
        }
        if (sprite.carries_bar && sprite.unit != nullptr) { add_bar(*sprite.unit); }
    }

    void add_effect(const StagedEffect& effect) {
        const Origin origin{nullptr, camera_.to_screen(effect.at - MapPosition{0, effect.height * rise_per_height})};
        if (effect.marker) {
            const Size size = effect.marker->size;
            const int reach = std::max({marker_reach, size.width, size.height}) * hd_texels_per_pixel;
            if (in_view(origin.anchor, static_cast<float>(reach))) { add_marker(*effect.marker, {}, origin); }
            return;
        }
        for (const ClipLayer& layer : std::views::reverse(effect.pose.clip->layers)) {
            add_image({layer.image, layer.frame_for(effect.pose.step, effect.heading), {}, layer.reach, layer.mode},
                      effect.scale, effect.tint, origin);
        }
    }

    SpriteLayer& layer_;
    const Snapshot& seen_;
    Visuals& visuals_;
    const PosedSprites& posed_;
    const Camera& camera_;
    Style style_;
    Glyphs glyphs_;
    std::unordered_set<UnitId> selected_;
    std::vector<DrawItem>& items_;
    float pixels_per_texel_;
};

void SpriteLayer::arrange(const Snapshot& seen, Visuals& visuals, const Camera& camera, Style style,
                          std::span<const UnitId> selected, std::vector<DrawItem>& items) {
    order_.clear();
    origins_.clear();
    requests_.clear();
    items.clear();
    Arranger(*this, seen, visuals, camera, style, selected, items).arrange();
    for (const ArtImage::Request& request : requests_) { request.pin(cache_); }
}

void SpriteLayer::attach(std::vector<DrawItem>& items) const {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!origins_[i].slot) { continue; }
        DrawItem& item = items[i];
        item.sprite = &origins_[i].slot->content;
        item.area = item.sprite->bounds().moved(origins_[i].anchor);
        item.corner = item.area.corner();
        item.area.bottom = std::min(item.area.bottom, origins_[i].ground_line);
    }
}

} // namespace craterline
