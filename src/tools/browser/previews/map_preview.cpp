#include <fmt/core.h>

#include "client/top_down_control.hpp"
#include "io/maps/map_facts.hpp"
#include "io/maps/map_input.hpp"
#include "tools/browser/canvas_paint.hpp"
#include "tools/browser/drag.hpp"
#include "tools/browser/previews/previews.hpp"
#include "tools/browser/replay_tables.hpp"
#include "view/renderer.hpp"

namespace craterline::browse {
namespace {

enum class Overlay : std::uint8_t { none, walkability, height };

Pixel tint_of(const Cell& cell, Overlay overlay) {
    constexpr std::array<Pixel, 3> by_level{rgba(40, 90, 255, 130), rgba(60, 220, 80, 130), rgba(255, 200, 40, 130)};
    if (overlay == Overlay::height) { return premultiply(by_level[std::min<std::size_t>(cell.level, 2)]); }
    return premultiply(cell.walkable ? rgba(40, 220, 90, 60) : rgba(255, 30, 30, 140));
}

PlacedTable units_of(const Frame& frame) {
    PlacedTable units{{"Units", {{"Type", 24}, {"Owner", 8}, {"X", 5, true}, {"Y", 5, true}}}};
    std::vector<Row> rows;
    for (const SeenUnit& unit : seen_by(frame, std::nullopt, 0).units) {
        const Player* owner = frame.setting.player(unit.owner);
        const MapPoint at = pixel_at(unit.stance.at);
        const Size size = unit.type->size;
        rows.push_back({unit.type->label, owner ? owner->name : "neutral", std::to_string(at.x), std::to_string(at.y)});
        units.places.emplace_back(MapRect::at(at - MapPoint{size.width / 2, size.height / 2}, size));
    }
    units.table.fill(std::move(rows));
    return units;
}

class MapPreview final : public Preview {
public:
    MapPreview(const MapFacts& facts, const Replay* replay, std::span<const Error> faults, Input input,
               const FileTree& data)
        : input_(std::move(input)),
          seen_(seen_by(input_.playback->frame(), std::nullopt, 0)),
          renderer_(data, {}, warner()),
          camera_(tiles(), {1, 1}, Zoom(), {}),
          overlay_(add_choice("Overlay", 'o', {"None", "Walkability", "Height"}, true)),
          grid_(add_toggle("Tile grid", 'g', true)) {
        has_picture = true;
        std::ranges::for_each(faults, warner());
        summary = fmt::format("{}, {} × {} tiles, {}, {}", facts.name, facts.width, facts.height,
                              facts.tileset_name.empty() ? "Tiled" : facts.tileset_name,
                              counted(facts.start_locations.size(), "start location"));
        std::vector<PlacedTable> lists;
        if (replay) {
            summary = length_of(*replay) + " on " + summary;
            lists = tables_of(*replay, *input_.playback->setting().types);
        } else {
            lists.push_back(units_of(input_.playback->frame()));
        }
        for (PlacedTable& list : lists) {
            places_[&tables.emplace_back(std::move(list.table))] = std::move(list.places);
        }
        offer_picture("Picture", ".png", [this] { return picture_by(camera_.camera()); });
        offer_picture("Whole map", ".png",
                      [this] { return picture_by(Camera::whole_map(tiles(), Zoom::at_least(0.5))); });
    }

    void resize(Size canvas, double /*density*/) override {
        canvas_ = canvas;
        camera_.resize(canvas);
        if (fitted_) { fit(); }
        needs_drawing = true;
    }

    Result<void> draw(ImageView canvas) override {
        const Camera camera = camera_.camera();
        Result<void> drawn = draw_by(camera, canvas);
        if (marked_) {
            const ScreenRect area =
                ScreenRect::between(camera.to_screen(position_of(marked_->corner())),
                                    camera.to_screen(position_of({marked_->right, marked_->bottom})));
            paint_outline(canvas, area.grown(4), selection_color, 2);
        }
        return drawn;
    }

    Result<Image> thumbnail(Size size) override {
        return picture_by(Camera::whole_map(tiles(), Zoom::to_fit(tiles(), {2 * size.width, 2 * size.height})));
    }

    std::string status() const override {
        const MapPoint at = drag_.pointer() ? pixel_at(camera_.camera().to_map(*drag_.pointer())) : MapPoint{-1, -1};
        if (!MapRect::of(seen_.terrain->pixels()).contains(at)) {
            return static_cast<Overlay>(overlay_.value) == Overlay::height
                       ? "Blue is low ground, green middle and yellow high"
                       : "Wheel or + and - zoom, 0 fits, dragging pans";
        }
        const Cell& cell = seen_.terrain->cells[cell_at(at)];
        return fmt::format("{}, {}: tile {}, {}, {}, level {}, {}", at.x, at.y, tile_at(at).x, tile_at(at).y,
                           terrain_names[static_cast<std::size_t>(cell.kind)], cell.level,
                           cell.walkable ? "walkable" : "not walkable");
    }

    void carry_on_from(const Preview& earlier) override {
        Preview::carry_on_from(earlier);
        if (const auto* same = dynamic_cast<const MapPreview*>(&earlier); same != nullptr && same->tiles() == tiles()) {
            camera_ = same->camera_;
            fitted_ = same->fitted_;
        }
    }

private:
    Size tiles() const { return seen_.terrain->tiles(); }

    void fit() {
        camera_ = TopDownControl(tiles(), canvas_, Zoom(), {});
        camera_.zoom_by(-static_cast<int>(Zoom::tile_sides.size()), {});
        fitted_ = true;
    }

    Result<Image> picture_by(const Camera& camera) {
        Image picture(camera.size);
        CRL_TRY(draw_by(camera, picture.view()));
        return picture;
    }

    Result<void> draw_by(const Camera& camera, ImageView target) {
        CRL_TRY(renderer_.draw(seen_, camera, target));
        const auto overlay = static_cast<Overlay>(overlay_.value);
        const int side = camera.zoom.tile_pixels();
        const bool has_grid = grid_.is_on() && side >= 8;
        if (overlay == Overlay::none && !has_grid) { return {}; }
        const ScreenRect map = ScreenRect::at(camera.to_screen({}), Camera::whole_map(tiles(), camera.zoom).size);
        for_each_point(map.clipped(ScreenRect::of(target.size())), [&](ScreenPoint at) {
            const ScreenPoint on = at - map.corner();
            Pixel& pixel = target.at(at.x, at.y);
            const CellPoint cell{on.x * cells_per_tile / side, on.y * cells_per_tile / side};
            if (overlay != Overlay::none) { pixel = over(tint_of(seen_.terrain->cells[cell], overlay), pixel); }
            if (has_grid && (on.x % side == 0 || on.y % side == 0)) { pixel = over(rgba(0, 0, 0, 90), pixel); }
        });
        return {};
    }

    void take(const InputEvent& event) override {
        const Camera before = camera_.camera();
        const ScreenPoint way = drag_.follow(event);
        camera_.scroll_by(-way.x, -way.y);
        if (const int steps = zoom_steps(event); steps != 0) {
            camera_.zoom_by(steps, event.is_pointer() ? event.at : ScreenPoint{canvas_.width / 2, canvas_.height / 2});
        }
        fitted_ = fitted_ && camera_.camera() == before;
        if (asks_to_fit(event)) { fit(); }
        needs_drawing = needs_drawing || camera_.camera() != before;
        if (drag_.clicked()) { select_at(pixel_at(before.to_map(event.at))); }
    }

    void select_at(MapPoint point) {
        for (Table& table : tables) {
            const auto& places = places_[&table];
            const auto found = std::ranges::find_if(
                places, [&](const std::optional<MapRect>& place) { return place && place->grown(4).contains(point); });
            if (found != places.end()) { select(table, found - places.begin()); }
        }
    }

    void row_selected(const Table& table) override {
        const auto& places = places_[&table];
        marked_ = places.empty() ? std::nullopt : places[*table.selected];
        if (marked_ && !camera_.camera().area().overlaps(*marked_)) { camera_.look_at(position_of(marked_->corner())); }
    }

    Input input_;
    Snapshot seen_;
    Renderer renderer_;
    TopDownControl camera_;
    const Control &overlay_, &grid_;
    std::map<const Table*, std::vector<std::optional<MapRect>>> places_;
    std::optional<MapRect> marked_;
    Size canvas_{1, 1};
    bool fitted_ = true;
    Drag drag_;
};

template <class Map>
PreviewResult preview_of(const File& file, const Map& map, const Replay* replay, std::span<const Error> warnings,
                         const FileTree& data) {
    CRL_TRY(Input input, input_of(file.name, map, data));
    CRL_TRY(input.playback->play_to(0));
    return std::make_unique<MapPreview>(facts_of(map), replay, warnings, std::move(input), data);
}

} // namespace

PreviewResult preview_map(const File& file, const PreviewContext& around) {
    CRL_TRY(const FileTree data, around.data());
    if (is_tiled_map(file)) {
        CRL_TRY(const TiledMap map, load_tiled_map(file, data));
        return preview_of(file, map, nullptr, map.warnings, data);
    }
    CRL_TRY(const StarcraftMap map, load_starcraft_map(file, data));
    return preview_of(file, map, map.replay ? &*map.replay : nullptr, {}, data);
}

} // namespace craterline::browse
