#include "art/art_set.hpp"

#include <charconv>

#include <fmt/core.h>

#include "art/sources/starcraft/install.hpp"
#include "base/platform/os.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline {
namespace {

constexpr double least_scale = 0.25;
constexpr double most_scale = 4;

std::string model_path(const std::string& name) { return fmt::format("art/{}.toml", name); }

std::optional<int> starcraft_unit_named(std::string_view name) {
    constexpr std::string_view prefix = "starcraft:";
    if (!name.starts_with(prefix)) { return std::nullopt; }
    int id = 0;
    const char* const end = name.data() + name.size();
    const std::from_chars_result read = std::from_chars(name.data() + prefix.size(), end, id);
    return read.ec == std::errc() && read.ptr == end ? std::optional(id) : std::nullopt;
}

} // namespace

float TypeArt::ticks_between_shots() const {
    if (staging != nullptr && staging->every > 0) { return staging->every; }
    const Clip* clip = model ? model->clip(ClipName::attack) : nullptr;
    return clip ? std::max(static_cast<float>(clip->steps) * clip->ticks_per_step, 6.0F) : 24;
}

ArtSet::ArtSet(FileTree files, Warn warn) : files_(std::move(files)), warn_(std::move(warn)) {}

ArtSet::~ArtSet() = default;

// By area, in sixteenths, so that types of nearly one size share their sprites.
float scale_to(Size size, const SpriteSet& model) {
    const double exact = std::sqrt(static_cast<double>(size.area()) / static_cast<double>(model.footprint.area()));
    return static_cast<float>(round_to_int(std::clamp(exact, least_scale, most_scale) * 16)) / 16;
}

Result<ArtImage*> ArtSet::image(const std::string& path) {
    std::unique_ptr<ArtImage>& known = images_[path];
    if (!known) {
        CRL_TRY(const File file, files_.read(path));
        CRL_TRY(auto opened, ArtImage::open(file));
        known = std::move(opened);
    }
    return known.get();
}

const SpriteSet* ArtSet::model(const std::string& name) {
    const Result<File> file = files_.read(model_path(name));
    const auto find_image = [this](const std::string& image_name) { return image("art/" + image_name); };
    Result<SpriteSet> parsed = file ? parse_sprite_set(*file, find_image) : fail(file.error());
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

const TypeArt& ArtSet::own_look(std::string_view name) {
    if (const auto known = own_looks_.find(name); known != own_looks_.end()) { return known->second; }
    const std::string key(name);
    return own_looks_[key] = name.empty() ? TypeArt() : TypeArt{.model = model(key), .staging = staging(key)};
}

TypeArt ArtSet::look(const std::string& name, Size size) {
    const StandIn* other = files_.contains(model_path(name)) ? nullptr : stand_in(name);
    if (!other) { return own_look(name); }
    TypeArt look = own_look(other->model);
    if (!look.model) { return {}; }
    look.scale = other->scale.value_or(scale_to(size, *look.model));
    look.tint = other->tint;
    if (const Staging* own = staging(name)) { look.staging = own; }
    if (const std::optional<int> id = starcraft_unit_named(name)) { look.installed = install().unit(*id); }
    return look;
}

const SpriteSet* ArtSet::low_model(const SpriteSet& from_above) {
    const auto [entry, added] = low_models_.try_emplace(&from_above);
    if (!added) { return entry->second; }
    // Art that has been laid over a model must not be seen as that model from eye level.
    const std::string name = "low/" + from_above.stem;
    if (files_.find_all(model_path(name)).size() >= files_.find_all(model_path(from_above.stem)).size()) {
        entry->second = model(name);
    }
    return entry->second;
}

starcraft::Install& ArtSet::install() {
    if (!install_) { install_ = std::make_unique<starcraft::Install>(files_, warn_); }
    return *install_;
}

void ArtSet::make_room() {
    if (install_) { install_->make_room(); }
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
