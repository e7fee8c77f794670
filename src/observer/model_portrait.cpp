#include "observer/model_portrait.hpp"

#include "art/sprite_decoder.hpp"
#include "draw/mesh/mesh_sprite.hpp"
#include "model/posed_scene.hpp"

namespace craterline {
namespace {

// In map pixels, right and down from the model's position.
struct PortraitFrame {
    vec2 corner;
    float side = 1;
};

// It turns to the sun. A building's front is its southern wall.
models::SpriteCamera portrait_camera(const models::Model& model) {
    constexpr float degree = pi / 180;
    return {.elevation = (model.turns ? 17.0F : 28.0F) * degree, .heading = (model.turns ? 218.0F : 32.0F) * degree};
}

// A figure that stands upright is shown from the waist, and anything else loses only its tips.
PortraitFrame frame_for(const models::Model& model, models::ModelPose pose, const models::SpriteCamera& camera) {
    const mat4 view(models::view_from(camera.towards_eye()) * camera.model_to_world());
    Bounds seen;
    for (models::Piece& piece : pose.pieces) {
        piece.transform = view * piece.transform;
        seen.add(models::bounds_of(piece));
    }
    if (seen.empty()) { return {}; }
    const vec2 size(seen.size());
    if (model.turns && model.altitude == 0 && size.y > size.x) {
        const float side = std::max(0.72F * size.y, 0.8F * size.x);
        return {{seen.centre().x - side / 2, seen.low.y - 0.07F * side}, side};
    }
    const float side = std::max({(model.turns ? 0.88F : 0.76F) * size.x, 1.02F * size.y, 1.0F});
    return {vec2(seen.centre()) - side / 2, side};
}

// The sun stands for a view from above, and leaves walls dim.
void light_walls(Image& diffuse) {
    constexpr unsigned more = 70; // of 255
    for (Pixel& pixel : diffuse.pixels()) { pixel = add_saturated(pixel, scale(pixel, more) & 0xFFFFFF); }
}

} // namespace

ModelPortrait portray(const models::Model& model, Pixel tint) {
    const models::ModelPose pose = models::pose_at(model, model.clips.front(), 0);
    models::SpriteCamera camera = portrait_camera(model);
    const PortraitFrame frame = frame_for(model, pose, camera);
    camera.density = ModelPortrait::side / frame.side;
    const auto placed = [&](models::MeshSprite drawn, SpriteStyle style) {
        if (drawn.diffuse.empty()) { return Sprite(); }
        const double texel = camera.density / drawn.density;
        const vec2 corner = frame.corner * camera.density;
        return sprite_of({std::move(drawn.diffuse), std::move(drawn.teamcolor), std::move(drawn.emissive)},
                         {drawn.corner.x * texel - corner.x, drawn.corner.y * texel - corner.y, texel}, false, style);
    };

    models::PosedScene posed(pose, models::ground_below(model.altitude));
    posed.measure_openness();
    models::MeshSprite body = models::draw_body(posed.scene(), camera);
    light_walls(body.diffuse);
    return {model.altitude > 0 ? Sprite() : placed(models::draw_shadow(posed.scene(), camera), {.shadow = true}),
            placed(std::move(body), {.tint = tint})};
}

} // namespace craterline
