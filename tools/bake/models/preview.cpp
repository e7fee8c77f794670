#include "models/preview.hpp"

#include "base/grid.hpp"
#include "base/math/noise_volume.hpp"
#include "models/layers.hpp"
#include "models/sprite.hpp"

namespace craterline::models {
namespace {

constexpr int sheet_width = 1400;
constexpr int reduction = hd_texels_per_pixel;

struct Cell {
    std::vector<std::pair<BakedLayer, NewAnimFrame>> layers; // back first
    TexelRect area;                                          // about the unit's position
    TexelPoint position;                                     // on the sheet
};

int stretch_of(const BakedLayer& layer) { return layer.shadow ? hd_texels_per_pixel / shadow_scale : 1; }

TexelRect footprint_of(const Model& model, View view) {
    const int density = model.low.density;
    const TexelPoint half = view == View::overhead ? TexelPoint{model.footprint.width * 2, model.footprint.height * 2}
                                                   : TexelPoint{model.footprint.width * density / 2, 1};
    return {-half.x, -half.y, half.x, half.y};
}

Cell draw_cell(const Model& model, const AnimationClip& clip, int step, float heading, View view) {
    Cell cell{.area = footprint_of(model, view).grown(2)};
    for (const BakedLayer& layer : layers_of(model, clip, view)) {
        const SpriteCamera camera = clip.directions > 1 || layer.turret ? camera_for(model, view, 0, heading)
                                                                        : camera_for(model, view, clip.heading, 0);
        const PosedMesh stage(pose_for(model, clip, step, layer), ground_below(model.altitude));
        NewAnimFrame frame;
        if (layer.shadow) {
            frame = draw_shadow(stage, camera);
        } else {
            Occlusion occlusion(stage, occlusion_rays(view));
            frame = draw_sprite(stage, occlusion, camera);
        }
        const Size size{frame.diffuse.width() * stretch_of(layer), frame.diffuse.height() * stretch_of(layer)};
        const TexelRect area = TexelRect::at(frame.offset, size).grown(layer.shadow ? -10 : 0);
        cell.area = {std::min(cell.area.left, area.left), std::min(cell.area.top, area.top),
                     std::max(cell.area.right, area.right), std::max(cell.area.bottom, area.bottom)};
        cell.layers.emplace(cell.layers.begin(), layer, std::move(frame));
    }
    return cell;
}

std::vector<Cell> draw_cells(const Model& model, const PreviewOptions& options) {
    std::vector<Cell> cells;
    const int most_steps = std::clamp(260 / model.footprint.width, 2, 8);
    const AnimationClip& idle = model.clips.front();
    const int turns = idle.directions > 1 ? std::max(most_steps, 5) : 1;
    for (int i = 0; options.clip.empty() && i < turns; ++i) {
        cells.push_back(
            draw_cell(model, idle, 0, turns > 1 ? 180.0F * i / (turns - 1) : options.heading, options.view));
    }
    for (const AnimationClip& clip : model.clips) {
        if (options.clip.empty() ? &clip == &idle : clip.name != options.clip) { continue; }
        const int wanted = clip.loops && clip.directions == 1 ? 1 : most_steps;
        const int count = options.clip.empty() ? std::min(clip.steps, wanted) : clip.steps;
        for (int i = 0; i < count; ++i) {
            const int step = clip.loops ? i * clip.steps / count : (2 * i + 1) * clip.steps / (2 * count);
            cells.push_back(draw_cell(model, clip, step, options.heading, options.view));
        }
    }
    return cells;
}

// Returns the height used.
int arrange(std::vector<Cell>& cells) {
    int top = 0;
    for (auto first = cells.begin(); first != cells.end();) {
        auto end = first;
        int x = 0;
        int above = 0;
        int below = 0;
        for (; end != cells.end() && (end == first || x + end->area.width() <= sheet_width); ++end) {
            end->position.x = x - end->area.left;
            x += end->area.width();
            above = std::max(above, -end->area.top);
            below = std::max(below, end->area.bottom);
        }
        for (; first != end; ++first) { first->position.y = top + above; }
        top += above + below;
    }
    return ceil_div(top, reduction) * reduction;
}

// As the engine draws it.
Pixel composed(const BakedLayer& layer, const NewAnimFrame& frame, TexelPoint p, Pixel player, Pixel below) {
    Pixel color = frame.diffuse.at(p.x, p.y);
    if (layer.shadow) { return over(rgba(0, 0, 0, alpha_of(color) / 2), below); }
    if (!frame.teamcolor.empty()) {
        const unsigned mask = red_of(frame.teamcolor.at(p.x, p.y));
        color = multiply(color, over(scale(player, mask), 0xFFFFFFFF));
    }
    color = over(premultiply(color), below);
    return frame.emissive.empty() ? color : add_saturated(color, frame.emissive.at(p.x, p.y));
}

void paste(const Cell& cell, Pixel player, Image& sheet) {
    for (const auto& drawn : cell.layers) {
        const NewAnimFrame& frame = drawn.second;
        const int stretch = stretch_of(drawn.first);
        const TexelPoint corner = cell.position + frame.offset;
        const auto area = TexelRect::at(corner, {frame.diffuse.width() * stretch, frame.diffuse.height() * stretch});
        for_each_point(area.clipped(TexelRect::of(sheet.size())), [&](TexelPoint p) {
            const TexelPoint inside{(p.x - corner.x) / stretch, (p.y - corner.y) / stretch};
            sheet.at(p.x, p.y) = composed(drawn.first, frame, inside, player, sheet.at(p.x, p.y));
        });
    }
}

// Repeats the top `height` rows below themselves, reduced.
void add_reduced_copy(Image& sheet, int height) {
    const Size size{sheet_width / reduction, height / reduction};
    for_each_point(TexelRect::of(size), [&](TexelPoint p) {
        glm::uvec3 sum(0);
        for_each_point(TexelRect::at({p.x * reduction, p.y * reduction}, {reduction, reduction}), [&](TexelPoint q) {
            const Pixel color = sheet.at(q.x, q.y);
            sum += glm::uvec3(red_of(color), green_of(color), blue_of(color));
        });
        sum /= reduction * reduction;
        sheet.at(p.x, height + p.y) = rgba(sum.r, sum.g, sum.b);
    });
}

} // namespace

Image draw_preview(const Model& model, const PreviewOptions& options) {
    std::vector<Cell> cells = draw_cells(options.view == View::overhead ? model : for_eye_level(model), options);
    if (cells.empty()) { return {}; }
    const int height = arrange(cells);
    Image sheet({sheet_width, height + height / reduction});
    for_each_point(TexelRect::of(sheet.size()), [&](TexelPoint p) {
        const glm::uvec3 earth(vec3(116, 92, 66) *
                               (1 + 0.025F * volume_noise(vec3(p.x, p.y, p.x + p.y * 0.3F) * 0.13F).w));
        sheet.at(p.x, p.y) = rgba(earth.r, earth.g, earth.b);
    });
    const TexelRect footprint = footprint_of(model, options.view).moved(cells.front().position);
    for_each_point(footprint.clipped(TexelRect::of(sheet.size())), [&](TexelPoint p) {
        if (!footprint.grown(-1).contains(p)) { sheet.at(p.x, p.y) = opaque(0x60C060); }
    });
    for (const Cell& cell : cells) { paste(cell, options.player, sheet); }
    add_reduced_copy(sheet, height);
    return sheet;
}

} // namespace craterline::models
