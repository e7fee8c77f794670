#include "submitted_battle.hpp"

namespace craterline::bench {
namespace {

crl::Game game_on(const crl::Art& art, const Terrain& terrain) {
    TileGrid<std::uint8_t> ground(terrain.tiles());
    for_each_point(ground.bounds(), [&](TilePoint tile) {
        ground[tile] = static_cast<std::uint8_t>(terrain.cells[cell_at(corner_of(tile))].kind);
    });
    const std::vector<crl_player> players{{.id = 0}, {.id = 1}};
    return {art, crl_setup{.size = sizeof(crl_setup),
                           .tiles = ground.values().data(),
                           .width = ground.size().width,
                           .height = ground.size().height,
                           .players = crl::array_of(players)}};
}

} // namespace

SubmittedBattle::SubmittedBattle(const scenes::Battle& battle) : game_(game_on(art_, *battle.snapshot(0).terrain)) {
    for (int tick = 0; tick < scenes::Battle::frames; ++tick) {
        std::vector<crl_unit>& units = frames_.emplace_back();
        for (const SeenUnit& from : battle.snapshot(tick).units) {
            crl_unit& unit = units.emplace_back(
                crl_make_unit(from.id, game_.type(from.type->name), from.owner, from.stance.at.x, from.stance.at.y));
            unit.heading = from.stance.heading;
            unit.turret_heading = from.stance.turret_heading;
            unit.action = static_cast<std::int32_t>(from.action);
        }
        const Camera camera = battle.camera(tick);
        crl_view& view = views_.emplace_back(
            crl_make_view(camera.size.width, camera.size.height, camera.centre().x, camera.centre().y));
        view.zoom = static_cast<float>(camera.zoom.factor());
        view.player = 0;
    }
    pixels_.resize(battle.camera(0).size.area() * 3);
}

Contender SubmittedBattle::contender() {
    const auto run = [this](int tick) {
        const crl_view& view = views_[tick];
        game_.submit(tick, frames_[tick]);
        game_.draw(view, crl::image_of(pixels_.data(), view.width, view.height, std::size_t{3} * view.width, CRL_RGB));
    };
    const auto rewind = [this](int tick) {
        if (tick == 0) { game_.reset(); }
    };
    return {"craterline", run, rewind};
}

void SubmittedBattle::record(const std::string& path) {
    game_.reset();
    game_.record(path);
    for (int tick = 0; tick < std::ssize(frames_); ++tick) { game_.submit(tick, frames_[tick]); }
    game_.end_recording();
}

} // namespace craterline::bench
