#pragma once

#include "client/camera_controller.hpp"
#include "game/game_context.hpp"
#include "game/running_game.hpp"

namespace craterline {

// How the player learns what happens: sounds, a message over the command bar, and a ring on the minimap.
class Alerts {
public:
    static constexpr double usual_seconds = 4, seconds_to_read_a_hint = 12;

    Alerts(GameContext& context, const RunningGame& game, const CameraController& camera)
        : context_(context), game_(game), camera_(camera) {}

    void hear(const sim::Event& event);
    void refuse(sim::Refusal why) { hear({sim::Event::Kind::refused, {}, game_.player(), static_cast<int>(why)}); }
    void say(const std::string& message, double seconds = usual_seconds);
    void hush() { message_seconds_ = 0; }
    void pass(double seconds);

    // Empty once its time is up.
    std::string message() const { return message_seconds_ > 0 ? message_ : ""; }
    std::optional<MapPosition> last_place() const { return last_ ? std::optional(last_->at) : std::nullopt; }
    void draw_on_minimap(const RenderTarget& minimap) const;

private:
    struct Alert {
        MapPosition at;
        Pixel color = 0;
        double age = 0; // seconds
    };

    GameContext& context_;
    const RunningGame& game_;
    const CameraController& camera_;
    std::string message_;
    double message_seconds_ = 0;
    std::optional<Alert> last_;
};

} // namespace craterline
