#include "art/art_set.hpp"

#include "art/sources/models/model_source.hpp"
#include "art/sources/sheet_source.hpp"
#include "art/sources/starcraft/starcraft_source.hpp"
#include "art/sources/upright_source.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline {

float TypeArt::ticks_between_shots() const {
    constexpr float fewest = 6;
    constexpr float without_a_clip = 24;
    if (staging != nullptr && staging->every > 0) { return staging->every; }
    const Clip* clip = sprites ? sprites->clip(ClipName::attack) : nullptr;
    return clip ? std::max(static_cast<float>(clip->steps) * clip->ticks_per_step, fewest) : without_a_clip;
}

ArtSet::ArtSet(FileTree files, Warn warn, std::optional<FileTree> install)
    : files_(std::move(files)),
      install_(std::move(install).value_or(files_)),
      warn_(std::move(warn)),
      models_(std::make_unique<ModelLibrary>(files_, warn_)) {
    reopen();
}

ArtSet::~ArtSet() = default;

void ArtSet::reopen() {
    const auto find_art = [this](const std::string& name) { return find(name); };
    named_.clear();
    sources_.clear();
    sources_.push_back(std::make_unique<ModelSource>(files_, *models_, find_art, warn_));
    sources_.push_back(std::make_unique<SheetSource>(files_, *models_, find_art, warn_));
    sources_.push_back(std::make_unique<starcraft::StarcraftSource>(install_, warn_));
    sources_.push_back(std::make_unique<UprightSource>());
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
        StandIn stand_in{.name = entry["model"].text(), .tint = entry["tint"].color(0)};
        if (entry["scale"].present()) { stand_in.scale = entry["scale"].number(least_art_scale, most_art_scale); }
        return stand_in;
    };
    return find_in(stand_ins_, "stand-ins.toml", read, name);
}

ArtSource* ArtSet::source_of(const std::string& name) const {
    const auto found = std::ranges::find_if(sources_, [&](const auto& source) { return source->has(name); });
    return found == sources_.end() ? nullptr : found->get();
}

const TypeArt& ArtSet::named(std::string_view name) {
    if (const auto known = named_.find(name); known != named_.end()) { return known->second; }
    const std::string key(name);
    TypeArt& art = named_[key];
    if (name.empty()) { return art; }
    // When none has it, the first says which file is missing.
    ArtSource* source = source_of(key);
    art = (source ? source : sources_.front().get())->open(key);
    art.staging = staging(key);
    return art;
}

const TypeArt* ArtSet::find(const std::string& name) {
    return named_.contains(name) || source_of(name) != nullptr ? &named(name) : nullptr;
}

TypeArt ArtSet::art_of(const std::string& name, Size size) {
    const TypeArt* own = source_of(name) ? &named(name) : nullptr;
    const StandIn* other = own == nullptr || own->is_scripted ? stand_in(name) : nullptr;
    if (!other) { return named(name); }

    TypeArt art = named(other->name);
    if (!art.sprites) { return {}; }
    art.scale = other->scale.value_or(scale_to(size, *art.sprites));
    art.tint = other->tint;
    if (const Staging* own_staging = staging(name)) { art.staging = own_staging; }
    if (own) {
        art.source = own->source;
        art.id = own->id;
        art.reach = static_cast<int>(static_cast<float>(own->reach) / art.scale);
        art.is_scripted = true;
    }
    return art;
}

bool ArtSet::reload_models() { return models_->reload(); }

std::optional<Error> ArtSet::model_fault() const { return models_->fault(); }

void ArtSet::prepare(const std::string& name, Size size) {
    const TypeArt art = art_of(name, size);
    if (art.sprites == nullptr) { return; }
    if (const auto sprites = models_->sprites_of(art.sprites->name, {})) { sprites->model->prepare(); }
    if (art.staging == nullptr) { return; }
    for (const auto& effect : {art.staging->shot, art.staging->impact, art.staging->death, art.staging->wounds}) {
        named(effect);
    }
}

void ArtSet::use_terrain(const Terrain& terrain) {
    for (const auto& source : sources_) { source->use_terrain(terrain); }
}

std::optional<TileArt> ArtSet::tile_art(const Terrain& terrain) {
    for (const auto& source : sources_) {
        if (std::optional<TileArt> art = source->tile_art(terrain)) { return art; }
    }
    return std::nullopt;
}

void ArtSet::pose_scenery(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out) {
    for (const auto& source : sources_) { source->pose_scenery(seen, viewpoint, out); }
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
