#include "observer/portraits.hpp"

#include <atomic>

#include <fmt/core.h>

#include "art/sources/models/loaded_model.hpp"
#include "observer/model_portrait.hpp"

namespace craterline {
namespace {

constexpr Size stage_tiles{16, 16};

// A pool of light, with a little of the player's colour in the dark around it.
Image backdrop(int side, Pixel color) {
    const Pixel dark = over(scale(color, 36), opaque(0x0E1216));
    Image picture({side, side});
    for_each_point(ScreenRect::of(picture.size()), [&](ScreenPoint at) {
        const double distance = std::hypot(at.x - 0.5 * side, at.y - 0.55 * side) / (0.7 * side);
        const int light = round_to_int(255 * std::max(1 - distance * distance, 0.0));
        picture.at(at.x, at.y) = over(scale(opaque(0x6C7884), light), dark);
    });
    return picture;
}

} // namespace

// A model's portrait, which another thread may be making.
struct Portraits::Sitting {
    ModelPortrait portrait;
    std::atomic<bool> is_done = false;
};

// The faults of art are for whoever draws the game to warn of.
Portraits::Portraits(const FileTree& data, bool waits_for_art, const Warn& warn)
    : renderer_(data, {.threads = 1, .art_budget = 48 * limits::mebibyte, .waits_for_art = waits_for_art}, warn),
      stage_{std::make_shared<Terrain>(terrain_from_tiles(TileGrid<TerrainKind>(stage_tiles, TerrainKind::dirt),
                                                          TileGrid<std::uint8_t>(stage_tiles))),
             std::make_shared<UnitTypes>()},
      art_(data, [](const Error&) {}),
      queue_(waits_for_art ? nullptr : std::make_unique<ArtQueue>()) {}

const Portraits::Sitting* Portraits::sitting_for(const UnitTraits& type) {
    const auto [entry, is_new] = sittings_.try_emplace(type.name);
    if (!is_new) { return entry->second.get(); }
    const TypeArt art = art_.art_of(type.name, type.size);
    if (art.sprites == nullptr || art.is_scripted) { return nullptr; }
    const auto model = std::dynamic_pointer_cast<const LoadedModel>(art.sprites->model);
    if (!model) { return nullptr; }
    entry->second = std::make_shared<Sitting>();
    const auto paint = [sitting = entry->second, model, tint = art.tint] {
        if (const Result<models::Model> read = models::read_model(model->files())) {
            sitting->portrait = portray(models::with_low_parts(*read), tint);
        }
        sitting->is_done = true;
    };
    queue_ ? queue_->add_chore(paint) : paint();
    return entry->second.get();
}

Image Portraits::from_above(const UnitTraits& type, Pixel color) {
    constexpr MapPosition middle{256, 256};
    const Snapshot seen{.terrain = stage_.terrain,
                        .types = stage_.types,
                        .creep = TileGrid<std::uint8_t>(stage_tiles),
                        .units = {{.type = &stage_.types->define(type), .stance = {middle, 145, 145}, .color = color}}};
    const int span = std::max(type.size.width, type.size.height) * 9 / 8 + 18;
    const Zoom zoom = Zoom::at_least(200.0 / span);
    Image picture = backdrop(round_to_int(span * zoom.factor()), color);
    const MapPosition centre = middle - MapPosition{0, type.flyer ? 0.0F : 7.0F};
    renderer_.draw_units(seen, Camera::centred_on(centre, zoom, picture.size()), picture.view());
    return picture;
}

std::string Portraits::of(const UnitTraits& type, Pixel color, gui::Assets& assets) {
    constexpr int side_of_a_blank = 32;
    std::string name = fmt::format("portrait {} {:x}", type.name, color);
    if (assets.image(name)) { return name; }
    const Sitting* const sitting = sitting_for(type);
    if (sitting != nullptr && queue_) { queue_->begin_picture(); }
    const bool is_done = sitting != nullptr && sitting->is_done;
    const int side = is_done ? ModelPortrait::side : side_of_a_blank;
    Image picture = sitting ? backdrop(side, color) : from_above(type, color);
    if (is_done) {
        DrawList list;
        for (const Sprite* layer : {&sitting->portrait.shadow, &sitting->portrait.body}) {
            if (!layer->bounds().empty()) { list.items.push_back(sprite_item(*layer, {}, color)); }
        }
        renderer_.draw(list, picture.view());
    }
    // A draft has a name of its own, so that the finished picture is seen to be another.
    if (sitting ? !is_done : renderer_.is_provisional()) { name += " draft"; }
    if (!assets.image(name)) { assets.define_picture(name, std::move(picture)); }
    return name;
}

} // namespace craterline
