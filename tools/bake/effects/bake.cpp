#include "bake/effects/bake.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "bake/effects/contact_sheet.hpp"
#include "bake/effects/effect_frames.hpp"
#include "bake/effects/filaments.hpp"

namespace craterline::effects {
namespace {

Result<Baked> bake_texture(const File& source, const std::string& name, bool with_sheet) {
    CRL_TRY(const Image texture, paint_filaments(source));
    return Baked{{File::holding(name, write_dds(texture.view(), DxtFormat::dxt1))},
                 with_sheet ? tiled_sheet(texture) : Image{}};
}

Result<Baked> bake_effect(const File& source, const std::string& name, bool with_sheet) {
    CRL_TRY(const ParticleSystem effect, parse_effect(source));
    const EffectFrames frames = render_effect(effect);

    Baked baked;
    std::string layers;
    for (const bool is_light : {true, false}) {
        const std::vector<NewAnimFrame>& images = is_light ? frames.light : frames.matter;
        Result<ByteBuffer> anim = write_anim(images, frames.box);
        if (!anim) { return fail(error_in(source.name, anim.error().cause)); }
        baked.files.push_back(File::holding(name + (is_light ? "_light.anim" : ".anim"), std::move(*anim)));
        if (std::ranges::all_of(images, &Image::empty, &NewAnimFrame::diffuse)) { continue; }
        layers += fmt::format("  {{ image = \"{}\", first = 0, directions = {}{} }},\n", baked.files.back().name,
                              effect.directions, is_light ? ", mode = \"additive\"" : "");
    }
    if (layers.empty()) { return fail(error_in(source.name, "nothing shows in any step")); }
    if (with_sheet) { baked.sheet = contact_sheet(*parse_anim(baked.files[1]), *parse_anim(baked.files[0])); }

    const std::string clip = fmt::format(
        "footprint = [{}, {}]\n\n[clips.idle]\nsteps = {}\nticks_per_step = {:.3f}\nloops = {}\nlayers = [\n{}]\n",
        effect.footprint.width, effect.footprint.height, effect.steps, effect.ticks_per_step, effect.loops, layers);
    baked.files.push_back(File::holding(name + ".toml", ByteBuffer(clip.begin(), clip.end())));
    return baked;
}

} // namespace

Result<Baked> bake(const File& source, bool with_sheet) {
    const std::string name = std::filesystem::path(source.name).stem().string();
    return name.ends_with(".dds") ? bake_texture(source, name, with_sheet) : bake_effect(source, name, with_sheet);
}

} // namespace craterline::effects
