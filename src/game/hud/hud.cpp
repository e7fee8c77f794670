#include "game/hud/hud.hpp"

namespace craterline {
namespace {

CameraController first_camera(const RunningGame& game, Size window) {
    constexpr int spare_rows = 4; // so that the map's southern edge can come out from under the command bar
    constexpr MapPosition below_home{0, 40};
    const MapPosition home = position_of(sim::pixel_of(game.match().state().side[game.player()].home));
    return {game.seen().terrain->tiles(), window, Zoom::at_least(std::max(window.height / usual_view_height, 1.0)),
            home + below_home, spare_rows};
}

} // namespace

Hud::Hud(GameContext& its_context, RunningGame& its_game)
    : context(its_context),
      game(its_game),
      camera(first_camera(game, context.screen.size())),
      selection(game.player(), game.match(), game.seen(),
                [this](const sim::Command& command) { game.submit(command); }),
      bar(context, game.match(), game.player()),
      alerts(context, game, camera),
      keys(context.settings.keys) {}

void Hud::refresh() {
    selection.set_cap(context.settings.selection_cap);
    selection.forget_the_lost();
    std::string message = alerts.message();
    if (message.empty() && selection.pending) {
        message = context.text(selection.pending->kind == sim::Command::Kind::build ? "ChooseSite" : "ChooseTarget");
    }
    bar.show(game.seen(), selection, card(), message);
}

} // namespace craterline
