#pragma once

#include "client/camera_controller.hpp"
#include "game/game_context.hpp"
#include "game/running_game.hpp"

namespace craterline {

// How the player learns what happens: sounds, a message over the command bar, and a ring on the minimap.
class Alerts {
public:
    static constexpr double usual_seconds = 4, seconds_to_read_a_hint = 12;

    Alerts(GameContext& context, const RunningGame& game, const CameraController& camera);

    // After each tick, before its events: looks for the news that no event tells.
    void watch();
    void hear(const sim::Event& event);
    void refuse(sim::Refusal why) { hear({sim::Event::Kind::refused, {}, game_.player(), static_cast<int>(why)}); }
    void say(const std::string& message, double seconds = usual_seconds);
    void hush() { message_seconds_ = 0; }
    void pass(double seconds);

    // Empty once its time is up.
    std::string message() const { return message_seconds_ > 0 ? message_ : ""; }
    // The base while it is under attack, and else the latest news.
    std::optional<MapPosition> last_place() const;
    void draw_on_minimap(const RenderTarget& minimap) const;

private:
    struct Alert {
        MapPosition at;
        Pixel color = 0;
        double age = 0; // seconds
    };

    void watch_base();
    void watch_players();
    bool is_in_view(MapPosition at) const;
    bool is_raided() const;
    void raise_alarm(MapPosition at, const std::string& label);

    GameContext& context_;
    const RunningGame& game_;
    const CameraController& camera_;
    std::string message_;
    double message_seconds_ = 0;
    std::optional<Alert> last_, raid_;   // the second is the latest wound in the base
    double seconds_to_next_alarm_ = 0;   // of the base
    PlayerMask out_;                     // of the game
    std::map<sim::Id, int> base_health_; // with shields, of buildings and of workers at work
};

} // namespace craterline
