#include "art/sources/models/exported_sheets.hpp"

#include <atomic>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/workers.hpp"
#include "files/disk_cache.hpp"

namespace craterline {
namespace {

using models::ModelImage;

std::string manifest_of(const models::SpritePlan& plan, const ExportedFile& file) {
    std::string text = fmt::format("footprint = [{}, {}]\n", plan.facts.footprint.width, plan.facts.footprint.height);
    for (int index = 0; index < std::ssize(plan.clips); ++index) {
        const models::PlannedClip& clip = plan.clips[index];
        if (std::ranges::count(plan.layers, index, &models::PlannedLayer::clip) == 0) { continue; }
        text += fmt::format("\n[clips.{}]\nsteps = {}\nticks_per_step = {}\nloops = {}\nlayers = [\n", clip.name.data(),
                            clip.steps, clip.ticks_per_step, clip.loops);
        for (const models::PlannedLayer& layer : plan.layers) {
            if (layer.clip != index) { continue; }
            text += fmt::format("  {{ image = \"{}{}.anim\", first = {}, directions = {}, steps = {}{}{} }},\n",
                                file.model, models::image_suffixes[static_cast<int>(layer.image)], layer.first,
                                layer.directions, layer.steps, is_turret(layer.image) ? ", turret = true" : "",
                                is_shadow(layer.image) ? ", mode = \"shadow\"" : "");
        }
        text += "]\n";
    }
    return text;
}

// Without its empty border. `stretch` is HD texels to each of its pixels.
NewAnimFrame anim_frame_of(const models::MeshSprite& sprite, int stretch) {
    TexelRect used{sprite.diffuse.width(), sprite.diffuse.height(), 0, 0};
    for_each_point(TexelRect::of(sprite.diffuse.size()), [&](TexelPoint p) {
        const bool glows = !sprite.emissive.empty() && (sprite.emissive.at(p.x, p.y) & 0xFCFCFC) != 0;
        if (!glows && alpha_of(sprite.diffuse.at(p.x, p.y)) == 0) { return; }
        used = {std::min(used.left, p.x), std::min(used.top, p.y), std::max(used.right, p.x + 1), p.y + 1};
    });
    if (used.empty()) { used = {0, 0, 1, 1}; }
    const auto cut = [&](const Image& image) {
        if (image.empty()) { return Image(); }
        Image part(used.size());
        copy_pixels(image.view().part(used), part.view());
        return part;
    };
    return {(TexelPoint{sprite.corner.x, sprite.corner.y} + used.corner()) * stretch, cut(sprite.diffuse),
            cut(sprite.teamcolor), cut(sprite.emissive)};
}

// In the smallest box of whole map pixels that has the unit's position at its centre.
Result<ByteBuffer> anim_of(const ModelSprites& sprites, ModelImage image, const std::string& name) {
    const int stretch = is_shadow(image) ? 2 : 1;
    const float density = hd_texels_per_pixel / static_cast<float>(stretch);
    const std::vector<models::PlannedFrame> planned = sprites.plan->frames_of(image);
    if (planned.empty()) { return fail(error_in(name, "the model has no such image")); }
    std::vector<NewAnimFrame> frames(planned.size());
    std::atomic<bool> is_coarser = false;
    Workers().for_each(frames.size(), [&](std::size_t i) {
        const models::MeshSprite drawn =
            sprites.model->draw(planned[i], sprites.layout, density, models::Quality::full);
        if (drawn.density != density) { is_coarser = true; }
        frames[i] = anim_frame_of(drawn, stretch);
    });
    if (is_coarser) { return fail(error_in(name, "the model is too large to be drawn at that scale")); }
    TexelPoint half;
    for (const NewAnimFrame& frame : frames) {
        half = {std::max({half.x, -frame.offset.x, frame.offset.x + frame.diffuse.width() * stretch}),
                std::max({half.y, -frame.offset.y, frame.offset.y + frame.diffuse.height() * stretch})};
    }
    half =
        TexelPoint{ceil_div(half.x, hd_texels_per_pixel), ceil_div(half.y, hd_texels_per_pixel)} * hd_texels_per_pixel;
    for (NewAnimFrame& frame : frames) { frame.offset = frame.offset + half; }
    Result<ByteBuffer> bytes = write_anim(frames, {2 * half.x, 2 * half.y}, hd_texels_per_pixel / stretch);
    return bytes ? bytes : fail(error_in(name, bytes.error().cause));
}

} // namespace

std::optional<ExportedFile> exported_file_at(const FileTree& data, std::string_view path) {
    const std::string lower = folded(path);
    if (!lower.starts_with("art/") || !(lower.ends_with(".anim") || lower.ends_with(".toml"))) { return std::nullopt; }
    constexpr std::size_t start = 4;
    const std::string_view stem = path.substr(start, path.size() - start - 5);
    // A model's own name may end as an image's does, so the shortest suffix is tried first.
    for (const ModelImage image :
         {ModelImage::body, ModelImage::turret, ModelImage::shadow, ModelImage::turret_shadow}) {
        const std::string_view suffix = models::image_suffixes[static_cast<int>(image)];
        if (!folded(stem).ends_with(suffix) || (image != ModelImage::body && lower.ends_with(".toml"))) { continue; }
        const std::string name(stem.substr(0, stem.size() - suffix.size()));
        const std::optional<Located> model = models::find_model(data, name);
        if (!model) { continue; }
        if (data.find(path).value_or(Located()).layer > model->layer) { return std::nullopt; }
        return ExportedFile{
            name, {.is_exported = true}, lower.ends_with(".toml") ? std::nullopt : std::optional(image), model->layer};
    }
    return std::nullopt;
}

Result<File> make_exported(const ExportedFile& file, ModelLibrary& models) {
    CRL_TRY(const ModelSprites sprites, models.sprites_of(file.model, file.layout));
    if (!file.image) {
        const std::string text = manifest_of(*sprites.plan, file);
        return File::holding(fmt::format("art/{}.toml", file.model), {text.begin(), text.end()});
    }
    const std::string name =
        fmt::format("art/{}{}.anim", file.model, models::image_suffixes[static_cast<int>(*file.image)]);
    return disk_cache::read_or_make(sprites.model->digest().with(name), name,
                                    [&] { return anim_of(sprites, *file.image, name); });
}

} // namespace craterline
