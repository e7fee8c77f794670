#include "model/gltf/materials.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/image/png.hpp"
#include "formats/image/stb_image_reader.hpp"

namespace craterline::models::gltf {
namespace {

using tinygltf::Value;

constexpr std::size_t most_texels = std::size_t{64} << 20;

const Value& field(const Value& object, const std::string& key) {
    static const Value none;
    return object.IsObject() ? object.Get(key) : none;
}

const Value& extension(const tinygltf::ExtensionMap& all, const std::string& name) {
    static const Value none;
    const auto found = all.find(name);
    return found == all.end() ? none : found->second;
}

// Of a number or a list of them.
vec4 numbers_in(const Value& value, vec4 fallback) {
    std::vector<double> list;
    if (value.IsNumber()) { list.push_back(value.GetNumberAsDouble()); }
    for (int i = 0; i < static_cast<int>(value.ArrayLen()) && value.Get(i).IsNumber(); ++i) {
        list.push_back(value.Get(i).GetNumberAsDouble());
    }
    return vector_from(list, fallback);
}

void lay_out(const tinygltf::TextureInfo& texture, Paint& paint) {
    const Value& change = extension(texture.extensions, "KHR_texture_transform");
    const vec4 offset = numbers_in(field(change, "offset"), vec4(0));
    const vec4 scale = numbers_in(field(change, "scale"), vec4(1));
    const float angle = numbers_in(field(change, "rotation"), vec4(0)).x;
    paint.coordinate_set =
        static_cast<int>(numbers_in(field(change, "texCoord"), vec4(std::clamp(texture.texCoord, 0, 255))).x);
    paint.coordinate_transform = {vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
                                  vec3(std::sin(angle), std::cos(angle), 0) * scale.y, vec3(offset.x, offset.y, 1)};
}

Texture::Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) { return Texture::Wrap::clamp; }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Texture::Wrap::mirror : Texture::Wrap::repeat;
}

} // namespace

const Paint& Paints::of(int index, std::string_view place) {
    const auto [known, added] = paints_.try_emplace(index);
    if (added && index == -1) {
        known->second.material = std::make_shared<Material>(Material{.color = vec3(0.5F), .color2 = vec3(0.5F)});
    } else if (added) {
        known->second = read(document_.item(document_->materials, index, place), fmt::format("materials[{}]", index));
    }
    return known->second;
}

Paint Paints::read(const tinygltf::Material& source, const std::string& place) {
    tinygltf::PbrMetallicRoughness pbr = source.pbrMetallicRoughness;
    vec4 color = vector_from(pbr.baseColorFactor, vec4(1));
    if (const Value& older = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness"); older.IsObject()) {
        color = numbers_in(field(older, "diffuseFactor"), vec4(1));
        pbr.baseColorTexture.index =
            static_cast<int>(numbers_in(field(field(older, "diffuseTexture"), "index"), vec4(-1)).x);
        pbr.metallicRoughnessTexture.index = -1;
        pbr.metallicFactor = 0;
        pbr.roughnessFactor = 1 - numbers_in(field(older, "glossinessFactor"), vec4(1)).x;
    }
    color = clamp(color, 0.0F, 1.0F);
    const Value& strength = field(extension(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength");
    Material material{
        .color = color,
        .metal = static_cast<float>(std::clamp(pbr.metallicFactor, 0.0, 1.0)),
        .gloss = 1 - static_cast<float>(std::clamp(pbr.roughnessFactor, 0.0, 1.0)),
        .emission =
            clamp(vec3(vector_from(source.emissiveFactor, vec4(0))) * numbers_in(strength, vec4(1)).x, 0.0F, 8.0F),
        .color_texture = texture(pbr.baseColorTexture.index, place + ".baseColorTexture"),
        .metal_roughness_texture = texture(pbr.metallicRoughnessTexture.index, place + ".metallicRoughnessTexture"),
        .emission_texture = texture(source.emissiveTexture.index, place + ".emissiveTexture"),
        .is_two_sided = source.doubleSided};
    if (plain_name(source.name) == "team") {
        // The player's colour multiplies it, so whatever colour it was given to be seen by must go.
        constexpr float darkest = 0.3F;
        constexpr float lightest = 0.6F;
        material.color = vec3(std::clamp(std::max({color.r, color.g, color.b}), darkest, lightest));
        material.team = material.team2 = 1;
    }
    if (source.extensions.contains("KHR_materials_unlit")) { material.metal = material.gloss = 0; }
    material.color2 = material.color;

    if (source.normalTexture.index >= 0) { document_.warn("normal textures are not drawn"); }
    if (source.alphaMode == "BLEND") { document_.warn("alphaMode BLEND is drawn as MASK: solid or not at all"); }
    if (source.alphaMode == "BLEND" || source.alphaMode == "MASK") {
        constexpr float faintest_blend = 0.25F;
        const auto cutoff =
            source.alphaMode == "BLEND" ? faintest_blend : static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0));
        if (color.a < cutoff) { return {}; }
        if (material.color_texture && cutoff > 0) { material.least_alpha = cutoff / color.a; }
    }

    Paint paint{std::make_shared<Material>(std::move(material))};
    std::vector textures{&std::as_const(pbr).baseColorTexture, &source.emissiveTexture,
                         &std::as_const(pbr).metallicRoughnessTexture};
    std::erase_if(textures, [](const tinygltf::TextureInfo* each) { return each->index < 0; });
    for (const tinygltf::TextureInfo* each : textures) {
        if (each == textures.front()) { lay_out(*each, paint); }
        if (each->texCoord != textures.front()->texCoord) {
            document_.warn("a material's textures all use the coordinates of its first");
        }
    }
    return paint;
}

std::optional<Texture> Paints::texture(int index, const std::string& place) {
    if (index < 0) { return std::nullopt; }
    const tinygltf::Texture& source = document_.item(document_->textures, index, place);
    const std::string own = fmt::format("textures[{}]", index);
    const auto levels = image(source.source, own + ".source");
    if (!levels) { return std::nullopt; }
    if (source.sampler < 0) { return Texture(levels, {}); }
    const tinygltf::Sampler& sampler = document_.item(document_->samplers, source.sampler, own + ".sampler");
    return Texture(
        levels, {wrap_of(sampler.wrapS), wrap_of(sampler.wrapT), sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST});
}

std::shared_ptr<const Texture::Levels> Paints::image(int index, const std::string& place) {
    const auto [known, added] = images_.try_emplace(index);
    if (!added) { return known->second; }
    const tinygltf::Image& source = document_.item(document_->images, index, place);
    const std::string own = fmt::format("images[{}]", index);
    const File file{own, source.bufferView < 0 ? Bytes(source.image) : document_.bytes_of_view(source.bufferView, own)};
    if (document_.error()) { return nullptr; }
    if (file.bytes.empty()) {
        document_.warn(fmt::format("the image \"{}\" is missing, and is left out", excerpt(source.uri)));
        return nullptr;
    }
    const bool is_png = as_text(file.bytes).starts_with("\x89PNG");
    if (!is_png && !as_text(file.bytes).starts_with("\xFF\xD8")) {
        document_.refuse(own, "is neither PNG nor JPEG");
        return nullptr;
    }
    const std::size_t texels = (is_png ? png_size(file) : stb_image_size(file)).area();
    if (texels == 0) { document_.refuse(own, "has no size that can be read"); }
    texels_ += texels;
    if (texels_ > most_texels) {
        document_.refuse(own, fmt::format("takes the model past the limit of {} texels", most_texels));
    }
    if (document_.error()) { return nullptr; }
    Result<Image> decoded = is_png ? decode_png(file) : decode_with_stb(file);
    if (!decoded) {
        document_.refuse(own + ":", decoded.error().cause);
        return nullptr;
    }
    return known->second = Texture::levels_of(std::move(*decoded));
}

} // namespace craterline::models::gltf
