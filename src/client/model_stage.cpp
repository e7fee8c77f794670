#include "client/model_stage.hpp"

#include "art/companions.hpp"
#include "art/sources/models/model_library.hpp"
#include "base/text.hpp"
#include "io/live_game.hpp"
#include "io/type_table.hpp"

namespace craterline {
namespace {

constexpr Tick last_stage_tick = 4'800;

struct Exhibit {
    MapPosition at;
    std::string label;
    const NamedClip* clip = nullptr; // none for one that stands still
    float heading = 0;
    Tick duration = 0; // of a clip that plays once
};

class StageTicks final : public TickSource {
public:
    StageTicks(const UnitTraits& type, std::vector<Exhibit> exhibits, float label_below)
        : type_(type), exhibits_(std::move(exhibits)), label_below_(label_below) {}

    bool ended() const override { return tick_ > last_stage_tick; }

    Result<std::optional<TickReport>> next(Waiting /*waiting*/) override {
        if (ended()) { return std::nullopt; }
        TickReport report{.tick = tick_++, .units = std::vector<UnitReport>()};
        if (report.tick == 0) { report.shapes.emplace(); }
        for (const Exhibit& exhibit : exhibits_) {
            report.units->push_back(unit_of(exhibit, last_stage_tick - report.tick));
            report.units->back().id = std::ssize(*report.units);
            if (!report.shapes) { continue; }
            report.shapes->push_back(
                {.kind = ShapeKind::text, .at = exhibit.at + MapPosition{0, label_below_}, .text = exhibit.label});
        }
        return report;
    }

private:
    // At the last tick, which a still picture shows, each clip that plays once is under way.
    UnitReport unit_of(const Exhibit& exhibit, Tick ticks_left) const {
        constexpr float degrees_a_tick = 1.5F;
        constexpr Tick pause = 12;
        UnitReport unit{.type = &type_, .at = exhibit.at, .owner = 0, .heading = exhibit.heading, .clip = exhibit.clip};
        if (exhibit.clip == nullptr) { return unit; }
        const float turned = std::fmod(degrees_a_tick * static_cast<float>(ticks_left), 360.0F);
        unit.heading = std::fmod(exhibit.heading + 360 - turned, 360.0F);
        if (exhibit.duration > 0 &&
            floor_mod(exhibit.duration * 2 / 5 + 1 - ticks_left, exhibit.duration + pause) == 0) {
            unit.clip = nullptr;
        }
        return unit;
    }

    const UnitTraits& type_;
    std::vector<Exhibit> exhibits_;
    float label_below_;
    Tick tick_ = 0;
};

std::vector<Exhibit> exhibits_of(const models::SpritePlan& plan, UnitTypes& types) {
    constexpr float three_quarter_view = 135;
    std::vector<Exhibit> exhibits;
    const auto turns = [](const models::PlannedLayer& layer) {
        return layer.image == models::ModelImage::body && layer.directions > 1;
    };
    if (std::ranges::any_of(plan.layers, turns)) {
        exhibits = {{.label = "north"},
                    {.label = "east", .heading = 90},
                    {.label = "south", .heading = 180},
                    {.label = "west", .heading = 270}};
    }
    for (const models::PlannedClip& clip : plan.clips) {
        const Tick duration = clip.loops ? 0 : round_to_int(static_cast<float>(clip.steps) * clip.ticks_per_step) + 1;
        exhibits.push_back({{}, clip.name.data(), types.clip_named(clip.name.data()), three_quarter_view, duration});
    }
    return exhibits;
}

} // namespace

bool is_model(const File& file) {
    const std::string ending = folded(std::filesystem::path(file.name).extension().string());
    if (ending != ".toml") { return ending == ".glb" || ending == ".gltf"; }
    // By its words, so that one with a fault is still a model.
    const std::string_view text = as_text(file.bytes);
    const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    return (has("footprint") && has("parts")) || find_beside(file.name, ".glb") || find_beside(file.name, ".gltf");
}

Zoom ModelStage::zoom_to_fit(Size window) const {
    const double fitting = std::min(1.0 * window.width / area.width(), 1.0 * window.height / area.height());
    return Zoom::at_most(fitting);
}

Result<ModelStage> stage_model(const File& file, FileTree data) {
    constexpr int least_cell = 68;
    constexpr int label_height = 6;
    constexpr int border_tiles = 12;
    const std::filesystem::path path = file.name;
    const std::string name = path.stem().string();
    data.add_as("models", path.has_parent_path() ? path.parent_path() : ".");
    CRL_TRY(const ModelSprites sprites, ModelLibrary(data, [](const Error&) {}).sprites_of(name, {}));
    CRL_TRY(const auto types, load_unit_types(data));
    std::vector<Exhibit> exhibits = exhibits_of(*sprites.plan, *types);

    const TexelRect box =
        std::ranges::find(sprites.plan->layers, models::ModelImage::body, &models::PlannedLayer::image)->box;
    const int below = std::max(box.bottom * 3 / 4 / hd_texels_per_pixel, label_height);
    const Size cell{std::max(box.width() / hd_texels_per_pixel, least_cell),
                    below - box.top / hd_texels_per_pixel + label_height};
    const auto count = static_cast<int>(exhibits.size());
    const int columns = std::clamp(round_to_int(std::sqrt(1.6 * count * cell.height / cell.width)), 1, count);
    const MapRect area = MapRect::at(corner_of({border_tiles, border_tiles}),
                                     {columns * cell.width, ceil_div(count, columns) * cell.height});
    for (int i = 0; i < count; ++i) {
        exhibits[i].at = position_of(area.corner() + MapPoint{i % columns * cell.width + cell.width / 2,
                                                              (i / columns + 1) * cell.height - below - label_height});
    }
    const auto tiles_to = [](int edge) {
        return std::min(ceil_div(edge, tile_side) + border_tiles, limits::map_side_tiles);
    };
    const Size tiles{tiles_to(area.right), tiles_to(area.bottom)};
    const Setting setting{std::make_shared<Terrain>(terrain_from_tiles(TileGrid<TerrainKind>(tiles, TerrainKind::dirt),
                                                                       TileGrid<std::uint8_t>(tiles))),
                          types,
                          {{0, "Blue", opaque(0x2468F0)}}};
    ModelStage stage{std::move(data), {file.name}, area};
    for (const models::PlannedClip& clip : sprites.plan->clips) { stage.clips.emplace_back(clip.name.data()); }
    stage.input.playback = std::make_unique<LiveGame>(
        setting, std::make_unique<StageTicks>(types->named(name), std::move(exhibits), below));
    return stage;
}

} // namespace craterline
