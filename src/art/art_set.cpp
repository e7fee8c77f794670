#include "art/art_set.hpp"

#include <fmt/core.h>

#include "base/os.hpp"
#include "formats/toml_reader.hpp"

namespace craterline {
namespace {

constexpr double least_scale = 0.25;
constexpr double most_scale = 4;

std::string model_path(const std::string& name) { return fmt::format("art/{}.toml", name); }

// By area, in sixteenths, so that types of nearly one size share their sprites.
float scale_to(Size size, Size footprint) {
    const double exact = std::sqrt(static_cast<double>(size.area()) / static_cast<double>(footprint.area()));
    return static_cast<float>(round_to_int(std::clamp(exact, least_scale, most_scale) * 16)) / 16;
}

} // namespace

Result<ArtImage*> ArtSet::image(const std::string& path) {
    std::unique_ptr<ArtImage>& known = images_[path];
    if (!known) {
        Result<File> file = files_.read(path);
        if (!file) { return fail(file.error()); }
        auto opened = ArtImage::open(std::move(*file));
        if (!opened) { return fail(opened.error()); }
        known = std::move(*opened);
    }
    return known.get();
}

const Model* ArtSet::model(const std::string& name) {
    const auto [entry, added] = models_.try_emplace(name);
    if (added) {
        const Result<File> file = files_.read(model_path(name));
        const auto find_image = [this](const std::string& image_name) { return image("art/" + image_name); };
        Result<Model> parsed = file ? parse_model(*file, find_image) : fail(file.error());
        if (parsed) {
            entry->second = std::move(*parsed);
        } else {
            Error fault = parsed.error();
            fault.cause += fmt::format("; \"{}\" is drawn as a marker", name);
            warn_(fault);
        }
    }
    return entry->second ? &*entry->second : nullptr;
}

const std::map<std::string, ArtSet::StandIn>& ArtSet::stand_ins() {
    if (stand_ins_) { return *stand_ins_; }
    stand_ins_.emplace();
    for (const std::filesystem::path& path : files_.find_all("stand-ins.toml")) {
        const Result<File> file = os::read_file(path);
        if (!file) {
            warn_(file.error());
            continue;
        }
        const TomlValue root = TomlValue::parse(*file);
        for (const TomlValue& entry : root.entries()) {
            entry.allow_only({"model", "scale"});
            StandIn stand_in{entry["model"].text()};
            if (entry["scale"].present()) { stand_in.scale = entry["scale"].number(least_scale, most_scale); }
            if (!root.error()) { (*stand_ins_)[entry.key()] = stand_in; }
        }
        if (root.error()) { warn_(*root.error()); }
    }
    return *stand_ins_;
}

Look ArtSet::look(const std::string& name, Size size) {
    if (!files_.contains(model_path(name))) {
        if (const auto entry = stand_ins().find(name); entry != stand_ins().end()) {
            const Model* stand_in = model(entry->second.model);
            return {stand_in, stand_in ? entry->second.scale.value_or(scale_to(size, stand_in->footprint)) : 1};
        }
    }
    return {model(name)};
}

ArtImage* ArtSet::starcraft_image(int id) {
    const auto [entry, added] = starcraft_images_.try_emplace(id);
    if (!added) { return entry->second; }
    for (const char* tier : {"", "HD2/"}) {
        const std::string path = fmt::format("{}anim/main_{:03}.anim", tier, id);
        if (!files_.contains(path)) { continue; }
        const Result<ArtImage*> opened = image(path);
        if (opened) { return entry->second = *opened; }
        warn_(opened.error());
    }
    return nullptr;
}

ConstImageView ArtSet::warp_texture() {
    if (warp_texture_.empty()) {
        const Result<File> file = files_.read("art/warp.dds");
        const Result<Dds> texture = file ? parse_dds(*file) : fail(file.error());
        if (!texture) { warn_(texture.error()); }
        warp_texture_ = texture ? decode_dds(*texture) : Image({1, 1}, opaque(0x60A8FF));
        for (Pixel& pixel : warp_texture_.pixels()) { pixel = opaque(pixel); }
    }
    return std::as_const(warp_texture_).view();
}

} // namespace craterline
