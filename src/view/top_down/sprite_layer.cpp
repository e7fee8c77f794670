#include "view/top_down/sprite_layer.hpp"

#include <ranges>
#include <unordered_set>

#include "art/sources/starcraft/install.hpp"
#include "view/top_down/sprite_order.hpp"
#include "view/visuals/health_bar.hpp"

namespace craterline {
namespace {

constexpr int marker_reach = 160; // map pixels, its label included
constexpr std::size_t longest_marker_label = 32;

Pixel circle_color(const Snapshot& seen, const SeenUnit& unit) {
    if (unit.owner == neutral) { return opaque(0xF0DC40); }
    return opaque(!seen.viewer || seen.viewer == unit.owner ? 0x40F040 : 0xF04030);
}

} // namespace

class SpriteLayer::Arranger {
public:
    Arranger(SpriteLayer& layer, const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected,
             std::vector<DrawItem>& items)
        : layer_(layer),
          seen_(seen),
          camera_(camera),
          selected_(selected.begin(), selected.end()),
          items_(items),
          pixels_per_texel_(static_cast<float>(camera.zoom.factor() / hd_texels_per_pixel)) {}

    void arrange() {
        queue_units();
        queue_install_sprites();
        queue_effects();
        std::ranges::sort(layer_.order_);
        for (const std::uint64_t entry : layer_.order_) {
            const std::size_t index = entry & ((1U << index_bits) - 1);
            const auto part = static_cast<Part>(entry >> index_bits & 3);
            switch (part) {
                case Part::body:
                case Part::turret: add_unit(seen_.units[index], part == Part::turret); break;
                case Part::effect: add_effect(layer_.effects_[index]); break;
                case Part::install_sprite: add_install_sprite(layer_.installed_.sprites()[index]); break;
            }
        }
    }

    // Shadows darken alike in any order.
    void arrange_ground_marks() {
        for (const SeenUnit& unit : seen_.units) {
            const TypeArt& look = layer_.looks_.of(*unit.type);
            if (look.installed) { layer_.installed_.add(unit, look); }
            if (!in_view(unit.stance.at, *unit.type, look)) { continue; }
            if (look.model != nullptr && look.installed == nullptr && unit.burrow == 0) { add_shadows(unit, look); }
            if (is_selected(unit)) { add_circle(unit, 1); }
        }
        for (const InstallSprites::Sprite& sprite : layer_.installed_.sprites()) {
            for (InstallSprites::Piece piece : layer_.installed_.pieces_of(sprite)) {
                // From above, a flyer's shadow is moved south to show its height.
                if (sprite.unit != nullptr && sprite.unit->flying) { piece.offset = {}; }
                if (piece.mode.layer == LayerMode::shadow) { add_piece(sprite, piece); }
            }
        }
    }

private:
    static constexpr int index_bits = 30;

    // Units come by rising id, so their index breaks ties the same way in every frame.
    void queue(std::uint32_t depth, Part part, std::size_t index) {
        layer_.order_.push_back(std::uint64_t{depth} << 32 | static_cast<std::uint64_t>(part) << index_bits | index);
    }

    bool in_view(ScreenPoint at, float reach_texels) const {
        return ScreenRect::of(camera_.size).grown(static_cast<int>(reach_texels * pixels_per_texel_) + 4).contains(at);
    }

    bool in_view(MapPosition at, const UnitTraits& type, const TypeArt& look) const {
        const float art =
            look.model ? static_cast<float>(look.model->reach) * look.scale : marker_reach * hd_texels_per_pixel;
        const int circle_and_bar = (std::max(type.size.width, type.size.height) + 16) * hd_texels_per_pixel;
        return in_view(camera_.to_screen(at), std::max(art, static_cast<float>(circle_and_bar)));
    }

    void queue_install_sprites() {
        for (std::size_t i = 0; const InstallSprites::Sprite& sprite : layer_.installed_.sprites()) {
            queue(depth_order(sprite.elevation, sprite.at.y, sprite.turret), Part::install_sprite, i++);
        }
    }

    void queue_units() {
        for (std::size_t i = 0; i < seen_.units.size(); ++i) {
            const SeenUnit& unit = seen_.units[i];
            if (layer_.installed_.feed_shows(unit)) { continue; }
            const TypeArt& look = layer_.looks_.of(*unit.type);
            if (look.installed) {
                layer_.installed_.add(unit, look);
                continue;
            }
            if (!in_view(unit.stance.at, *unit.type, look)) { continue; }
            queue(depth_order(unit.elevation, unit.stance.at.y, false), Part::body, i);
            if (look.model != nullptr && look.model->has_turret) {
                queue(depth_order(unit.elevation, unit.stance.at.y, true), Part::turret, i);
            }
        }
    }

    ScreenPoint anchor_of(const StagedEffect& effect) const {
        return camera_.to_screen(effect.at - MapPosition{0, effect.height * rise_per_height});
    }

    void queue_effects() {
        stage_effects(seen_, layer_.looks_, layer_.installed_, camera_.area(), {}, layer_.effects_);
        for (std::size_t i = 0; i < layer_.effects_.size(); ++i) {
            queue(depth_order(effect_elevation, 0, false), Part::effect, i);
        }
    }

    void add(const DrawItem& item, const Origin& origin) {
        items_.push_back(item);
        layer_.origins_.push_back(origin);
    }

    // Built in place, because copying a struct that was just written field by field stalls the processor.
    void add_image(ArtImage& image, FrameChoice choice, const TypeArt& look, LayerMode mode,
                   const Appearance& appearance, const Origin& origin) {
        const bool shimmers = appearance.shimmer && mode == LayerMode::normal;
        if (!shimmers && appearance.opacity <= 0) { return; }
        const bool shadow = mode == LayerMode::shadow;
        const SpriteSlot* slot =
            layer_.requests_
                .emplace_back(image, choice.frame, choice.mirrored,
                              SpriteStyle{pixels_per_texel_ * look.scale, shadow, shadow ? 0 : look.tint},
                              layer_.cache_)
                .slot();
        const auto add_origin = [&] {
            layer_.origins_.emplace_back(slot, origin.anchor, mode == LayerMode::normal ? origin.unit : nullptr,
                                         origin.ground_line);
        };
        if (shimmers) {
            items_.push_back(shimmer_item(camera_.zoom, seen_.time));
            add_origin();
        }
        if (appearance.opacity <= 0) { return; }
        style_body(items_.emplace_back(), appearance, mode, seen_.time);
        add_origin();
    }

    Size on_screen(double width, double height) const {
        return {round_to_int(width * camera_.zoom.factor()), round_to_int(height * camera_.zoom.factor())};
    }

    bool is_selected(const SeenUnit& unit) const {
        return !selected_.empty() && unit.presence == Presence::plain && selected_.contains(unit.id);
    }

    void add_circle(const SeenUnit& unit, double roundness = 0.68) {
        const Size size = unit.type->size;
        const double radius = std::max(size.width, size.height) * 0.6 + 3;
        const MapPosition feet = unit.stance.at + MapPosition{0, static_cast<float>(size.height) / 10};
        add({.color = circle_color(seen_, unit)},
            {&layer_.symbols_.selection_circle(on_screen(radius, radius * roundness)), camera_.to_screen(feet)});
    }

    void add_bar(const SeenUnit& unit) {
        if (!has_health_bar(unit, is_selected(unit), camera_.zoom)) { return; }
        const MapPosition below = unit.stance.at + MapPosition{0, static_cast<float>(unit.type->size.height) / 2 + 4};
        add_health_bar(unit, camera_.to_screen(below), camera_.zoom.factor(), items_);
        layer_.origins_.resize(items_.size());
    }

    void add_marker(const UnitTraits& type, const Appearance& appearance, Origin origin) {
        const Size radii = on_screen(type.size.width / 2.0, type.size.height / 2.0);
        origin.slot = &layer_.symbols_.marker(radii);
        if (appearance.shimmer) { add(shimmer_item(camera_.zoom, seen_.time), origin); }
        if (appearance.opacity <= 0) { return; }
        add({}, origin);
        style_body(items_.back(), {appearance.color, appearance.opacity, appearance.brightness}, LayerMode::normal,
                   seen_.time);
        if (camera_.zoom.factor() < 1) { return; }
        const int size = round_to_int(8 + 3 * camera_.zoom.factor());
        add({}, {&layer_.symbols_.label(type.name.substr(0, longest_marker_label), size),
                 origin.anchor - ScreenPoint{0, radii.height + size * 2 / 3}});
    }

    void add_pose(Pose pose, const TypeArt& look, float heading, const Appearance& appearance, ScreenPoint anchor) {
        for (const ClipLayer& layer : std::views::reverse(pose.clip->layers)) {
            if (!in_view(anchor, static_cast<float>(layer.reach) * look.scale)) { continue; }
            add_image(*layer.image, layer.frame_for(pose.step, heading), look, layer.mode, appearance,
                      {nullptr, anchor});
        }
    }

    void add_mound(const SeenUnit& unit, float opacity, ScreenPoint anchor) {
        TypeArt mound = layer_.looks_.art().own_look("mound");
        if (!mound.model) { return; }
        mound.scale = scale_to(unit.type->size, *mound.model);
        add_pose(effect_pose(*mound.model, 0, true), mound, 0, {.opacity = std::min(2 * unit.burrow, opacity)}, anchor);
    }

    // It sinks until only its back shows.
    Origin sunken(const SeenUnit& unit, Origin origin) const {
        const int side = std::min(unit.type->size.width, unit.type->size.height);
        origin.ground_line = origin.anchor.y + on_screen(0, side * (0.8 - 0.65 * unit.burrow)).height;
        origin.anchor.y += on_screen(0, side * 0.4 * unit.burrow).height;
        return origin;
    }

    void add_unit(const SeenUnit& unit, bool turret) {
        const TypeArt& look = layer_.looks_.of(*unit.type);
        Origin origin{nullptr, camera_.to_screen(unit.stance.at), &unit};
        bool circle_is_due = !turret && is_selected(unit);
        if (!look.model) {
            if (circle_is_due) { add_circle(unit); }
            if (unit.presence != Presence::dying) { add_marker(*unit.type, appearance_of(unit, 0), origin); }
            add_bar(unit);
            return;
        }
        const Pose pose = pose_of(unit, *look.model);
        if (!pose.clip) { return; }
        const Appearance appearance = appearance_of(unit, pose.warp);
        const ScreenPoint feet = origin.anchor;
        if (unit.burrow > 0) { origin = sunken(unit, origin); }
        for (const ClipLayer& layer : std::views::reverse(pose.clip->layers)) {
            // A turret's shadow falls on the ground, not on the hull.
            const bool shadow = layer.mode == LayerMode::shadow;
            if ((layer.turret && !shadow) != turret || (shadow && unit.burrow > 0)) { continue; }
            if (!shadow && std::exchange(circle_is_due, false)) { add_circle(unit); }
            if (!in_view(origin.anchor, static_cast<float>(layer.reach) * look.scale)) { continue; }
            const float heading = layer.turret ? unit.stance.turret_heading : unit.stance.heading;
            add_image(*layer.image, layer.frame_for(pose.step, heading), look, layer.mode, appearance, origin);
        }
        if (turret != look.model->has_turret) { return; }
        if (unit.burrow > 0) { add_mound(unit, appearance.opacity, feet); }
        add_bar(unit);
    }

    void add_shadows(const SeenUnit& unit, const TypeArt& look) {
        const Pose pose = pose_of(unit, *look.model);
        for (const ClipLayer& layer : pose.clip ? std::span(pose.clip->layers) : std::span<const ClipLayer>()) {
            if (layer.mode != LayerMode::shadow) { continue; }
            const float heading = layer.turret ? unit.stance.turret_heading : unit.stance.heading;
            add_image(*layer.image, layer.frame_for(pose.step, heading), look, layer.mode,
                      appearance_of(unit, pose.warp), {nullptr, camera_.to_screen(unit.stance.at)});
        }
    }

    void add_effect(const StagedEffect& effect) {
        const ScreenPoint anchor = anchor_of(effect);
        if (!effect.marker) {
            add_pose(effect.pose, {.scale = effect.scale, .tint = effect.tint}, effect.heading, {}, anchor);
        } else if (in_view(effect.at, *effect.marker, {})) {
            add_marker(*effect.marker, {}, {nullptr, anchor});
        }
    }

    void add_piece(const InstallSprites::Sprite& sprite, const InstallSprites::Piece& piece) {
        // Apart, so that the images of a sprite do not shift against one another as it moves.
        const Size offset = on_screen(piece.offset.x, piece.offset.y);
        const ScreenPoint anchor = camera_.to_screen(sprite.at) + ScreenPoint{offset.width, offset.height};
        if (!in_view(anchor, static_cast<float>(piece.image->reach()))) { return; }
        add_image(*piece.image, piece.choice, {}, piece.mode.layer, piece.mode.appearance,
                  {nullptr, anchor, piece.clickable ? sprite.unit : nullptr});
    }

    // Null when the install has none for the unit.
    ArtImage* install_circle(const starcraft::UnitArt* art) {
        if (!art) { return nullptr; }
        ArtImage* circle =
            layer_.looks_.art().install().images().image(starcraft::first_circle_image + art->sprite.circle);
        return circle != nullptr && circle->frame_count() > 0 ? circle : nullptr;
    }

    void add_install_circle(const SeenUnit& unit) {
        const starcraft::UnitArt* art = layer_.looks_.of(*unit.type).installed;
        ArtImage* circle = install_circle(art);
        if (!circle) { return add_circle(unit); }
        add_piece({.at = unit.stance.at}, {.image = circle,
                                           .offset = {0, art->sprite.circle_y},
                                           .mode = {.appearance = {.color = circle_color(seen_, unit)}}});
    }

    void add_install_bar(const SeenUnit& unit) {
        const starcraft::UnitArt* art = layer_.looks_.of(*unit.type).installed;
        if (!art) { return add_bar(unit); }
        if (art->row.invincible || !has_health_bar(unit, is_selected(unit), camera_.zoom)) { return; }
        const ArtImage* circle = install_circle(art);
        const int height = circle ? circle->frame_size(0).height / hd_texels_per_pixel : unit.type->size.height;
        const ScreenPoint middle = camera_.to_screen(unit.stance.at) +
                                   ScreenPoint{0, on_screen(0, art->sprite.circle_y + (height >> 1) + 8).height};
        add_boxed_health_bar(unit, art->sprite.bar_width, middle, camera_.zoom.factor(), items_);
        layer_.origins_.resize(items_.size());
    }

    void add_install_sprite(const InstallSprites::Sprite& sprite) {
        bool circle_is_due = sprite.unit != nullptr && !sprite.turret && is_selected(*sprite.unit);
        for (const InstallSprites::Piece& piece : layer_.installed_.pieces_of(sprite)) {
            if (piece.mode.layer != LayerMode::shadow && std::exchange(circle_is_due, false)) {
                add_install_circle(*sprite.unit);
            }
            add_piece(sprite, piece);
        }
        if (sprite.unit != nullptr && sprite.carries_bar) { add_install_bar(*sprite.unit); }
    }

    SpriteLayer& layer_;
    const Snapshot& seen_;
    const Camera& camera_;
    std::unordered_set<UnitId> selected_;
    std::vector<DrawItem>& items_;
    float pixels_per_texel_;
};

void SpriteLayer::arrange(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected,
                          std::vector<DrawItem>& items) {
    looks_.use(seen.types);
    order_.clear();
    origins_.clear();
    requests_.clear();
    items.clear();
    installed_.begin(seen, camera.area(), shows_ == Shows::ground_marks);
    Arranger arranger(*this, seen, camera, selected, items);
    shows_ == Shows::all ? arranger.arrange() : arranger.arrange_ground_marks();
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
