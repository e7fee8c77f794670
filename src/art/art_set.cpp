#include "art/art_set.hpp"

#include <fmt/core.h>

#include "base/os.hpp"
#include "formats/toml_reader.hpp"

namespace craterline {
namespace {

constexpr double least_scale = 0.25;
constexpr double most_scale = 4;

std::string model_path(const std::string& name) { return fmt::format("art/{}.toml", name); }

} // namespace

// By area, in sixteenths, so that types of nearly one size share their sprites.
float scale_to(Size size, const Model& model) {
    const double exact = std::sqrt(static_cast<double>(size.area()) / static_cast<double>(model.footprint.area()));
    return static_cast<float>(round_to_int(std::clamp(exact, least_scale, most_scale) * 16)) / 16;
}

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
    const Result<File> file = files_.read(model_path(name));
    const auto find_image = [this](const std::string& image_name) { return image("art/" + image_name); };
    Result<Model> parsed = file ? parse_model(*file, find_image) : fail(file.error());
    if (parsed) {
        parsed->stem = name;
        return &models_.emplace_back(std::move(*parsed));
    }
    Error fault = parsed.error();
    fault.cause += fmt::format("; \"{}\" is drawn as a marker", name);
    warn_(fault);
    return nullptr;
}

// Each layer's file adds to the table.
template <class Entry, class Read>
const Entry* ArtSet::find_in(Table<Entry>& table, std::string_view path, Read read, const std::string& name) {
    if (!table) {
        table.emplace();
        for (const Located& found : files_.find_all(path)) {
            const Result<File> file = found.read();
            if (!file) {
                warn_(file.error());
                continue;
            }
            const TomlValue root = TomlValue::parse(*file);
            for (const TomlValue& value : root.entries()) {
                Entry entry = read(value);
                if (!root.error()) { (*table)[value.key()] = std::move(entry); }
            }
            if (root.error()) { warn_(*root.error()); }
        }
    }
    const auto found = table->find(name);
    return found == table->end() ? nullptr : &found->second;
}

const Staging* ArtSet::staging(const std::string& name) {
    return find_in(stagings_, "staging.toml", staging_from, name);
}

const ArtSet::StandIn* ArtSet::stand_in(const std::string& name) {
    const auto read = [](const TomlValue& entry) {
        entry.allow_only({"model", "scale", "tint"});
        StandIn stand_in{.model = entry["model"].text(), .tint = entry["tint"].color(0)};
        if (entry["scale"].present()) { stand_in.scale = entry["scale"].number(least_scale, most_scale); }
        return stand_in;
    };
    return find_in(stand_ins_, "stand-ins.toml", read, name);
}

const Look& ArtSet::own_look(std::string_view name) {
    if (const auto known = own_looks_.find(name); known != own_looks_.end()) { return known->second; }
    const std::string key(name);
    return own_looks_[key] = name.empty() ? Look() : Look{.model = model(key), .staging = staging(key)};
}

Look ArtSet::look(const std::string& name, Size size) {
    const StandIn* other = files_.contains(model_path(name)) ? nullptr : stand_in(name);
    if (!other) { return own_look(name); }
    Look look = own_look(other->model);
    if (!look.model) { return {}; }
    look.scale = other->scale.value_or(scale_to(size, *look.model));
    look.tint = other->tint;
    if (const Staging* own = staging(name)) { look.staging = own; }
    return look;
}

const Model* ArtSet::low_model(const Model& from_above) {
    const auto [entry, added] = low_models_.try_emplace(&from_above);
    if (!added) { return entry->second; }
    // Art that has been laid over a model must not be seen as that model from eye level.
    const std::string name = "low/" + from_above.stem;
    if (files_.find_all(model_path(name)).size() >= files_.find_all(model_path(from_above.stem)).size()) {
        entry->second = model(name);
    }
    return entry->second;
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
