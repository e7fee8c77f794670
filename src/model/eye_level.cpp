#include "model/eye_level.hpp"

namespace craterline::models {
namespace {

constexpr float walker_elevation = 10 * pi / 180;
constexpr float flyer_elevation = 4 * pi / 180;

int most_steps(const LowSettings& low, const AnimationClip& clip) {
    // A muzzle flash lasts one step, and could fall between two of fewer.
    if (clip.name == "attack") { return clip.steps; }
    // All that moves in it is a flicker of the lamps.
    if (clip.effect == ClipEffect::damage) { return 1; }
    return clip.loops ? low.steps : low.ending_steps;
}

} // namespace

Model for_eye_level(Model model) {
    model.parts.insert(model.parts.end(), model.low.parts.begin(), model.low.parts.end());
    for (AnimationClip& clip : model.clips) {
        if (clip.loops || clip.directions > 1) { clip.directions = model.low.directions; }
        const int steps = std::min(clip.steps, most_steps(model.low, clip));
        clip.ticks_per_step = clip.ticks_per_step * clip.steps / steps;
        clip.steps = steps;
    }
    return model;
}

SpriteCamera camera_for(const Model& model, View view, float heading, float turn) {
    if (view == View::overhead) { return SpriteCamera::facing(heading + turn); }
    return {.elevation = model.altitude > 0 ? flyer_elevation : walker_elevation,
            .heading = SpriteCamera::facing(heading).heading + turn * pi / 180,
            .density = static_cast<float>(model.low.density),
            .lit_from_front = true};
}

} // namespace craterline::models
