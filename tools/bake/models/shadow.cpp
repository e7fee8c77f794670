#include "models/raster.hpp"
#include "models/sprite.hpp"

namespace craterline::models {

NewAnimFrame draw_shadow(const PosedMesh& stage, const SpriteCamera& camera) {
    const float floor = stage.ground;
    constexpr int samples_per_pixel = 2 * shadow_scale;
    constexpr int softness = 3;
    // A flyer's shadow would otherwise land far to one side of it.
    const vec2 drift = vec2(0.5F, -0.36F) * (floor < 0 ? 0.2F : 1.0F);
    mat4 flatten(1);
    flatten[2] = {drift, 1, 0};
    const mat4 to_screen = scaling({samples_per_pixel, samples_per_pixel, 1}) *
                           translation({0, -floor * std::cos(camera.elevation), 0}) *
                           scaling({1, -std::sin(camera.elevation), 1});
    const Projection projection(
        stage, to_screen * flatten * translation({0, 0, -floor}) * mat4(camera.model_to_world()), 4 * softness, 2);
    TexelGrid<float> height(projection.area.size(), 0);
    rasterize(stage.solid_triangles(), projection.points, height);

    const Size size{projection.area.width() / 2, projection.area.height() / 2};
    TexelGrid<float> sharp(size, 0);
    for_each_point(height.bounds(), [&](TexelPoint p) { sharp[{p.x / 2, p.y / 2}] += height[p] > 0 ? 0.25F : 0; });
    // The wide blur also reaches the sunny side, and seats the model on the ground.
    TexelGrid<float> soft = sharp;
    blur(soft, softness);
    blur(sharp, 1);

    constexpr int texels_per_sample = hd_texels_per_pixel / samples_per_pixel;
    NewAnimFrame frame{.offset = {projection.area.left * texels_per_sample, projection.area.top * texels_per_sample},
                       .diffuse = Image(size)};
    for_each_point(sharp.bounds(), [&](TexelPoint p) {
        const float coverage = saturate(std::max(1.15F * sharp[p], 0.9F * soft[p])) * stage.opacity;
        frame.diffuse.at(p.x, p.y) = rgba(0, 0, 0, round_to_int(255 * coverage));
    });
    return frame;
}

} // namespace craterline::models
