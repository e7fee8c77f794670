#include "art/sources/starcraft/images.hpp"

#include <fmt/core.h>

#include "art/sources/starcraft/tilesets.hpp"
#include "base/platform/os.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline::starcraft {
namespace {

constexpr std::string_view sd_path = "SD/mainSD.anim";

// A selection circle has no colour but the one it is drawn with.
void make_tintable(ImageSource& source) {
    source.decode = [decode = std::move(source.decode)](std::size_t frame, ImageSource::Plane plane) {
        if (plane == ImageSource::Plane::emissive) { return Image(); }
        Image image = decode(frame, ImageSource::Plane::diffuse);
        for (Pixel& pixel : image.pixels()) { pixel = rgba(255, 255, 255, alpha_of(pixel)); }
        return image;
    };
}

// An install is gigabytes, so what has been read of it must not stay in memory beside the art budget.
void release_after_decoding(ImageSource& source, const File& file) {
    source.decode = [decode = std::move(source.decode), file](std::size_t frame, ImageSource::Plane plane) {
        Image image = decode(frame, plane);
        if (!image.empty()) { os::release_pages(file); }
        return image;
    };
    os::release_pages(file);
}

} // namespace

Images::Images(const FileTree& files, const Tables& tables, Warn warn)
    : files_(files),
      index_(files.indexed({"anim", "HD2/anim", "unit"})),
      tables_(tables),
      warn_(std::move(warn)),
      by_id_(image_count) {
    use_palette_of(tileset_names[0]);
    if (!files.contains(sd_path)) { return; }
    const Result<File> file = files.read(sd_path);
    Result<SdAnim> parsed = file.and_then(parse_sd_anim);
    if (!parsed) {
        warn_(parsed.error());
        return;
    }
    os::release_pages(*file);
    sd_ = std::move(*parsed);
}

void Images::use_palette_of(std::string_view tileset) {
    // Units have the same colours in every palette.
    std::optional<Located> found = files_.find(fmt::format("TileSet/{}.wpe", tileset));
    for (const std::string_view other : tileset_names) {
        if (!found) { found = files_.find(fmt::format("TileSet/{}.wpe", other)); }
    }
    if (!found) { return; }
    const Result<File> file = found->read();
    const Result<ColorTable> parsed = file.and_then(parse_wpe);
    if (parsed) {
        palette_ = *parsed;
    } else if (by_path_.try_emplace(found->name()).second) {
        warn_(parsed.error());
    }
}

// Those that exist, the finest first.
std::vector<std::pair<std::string, int>> Images::anim_paths(int id) const {
    std::vector<std::pair<std::string, int>> paths;
    for (const std::string_view tier : {"", "HD2/"}) {
        for (const int owner : {tables_.art_of_images.empty() ? id : tables_.art_of_images[id], id}) {
            std::string path = fmt::format("{}anim/main_{:03}.anim", tier, owner);
            if (index_.contains(path)) { paths.emplace_back(std::move(path), owner); }
        }
    }
    return paths;
}

// Empty when there is none.
std::string Images::grp_path(int id) const {
    const std::string path = tables_.images.empty() ? "" : tables_.path_named(tables_.images[id].grp_name);
    return index_.contains(path) ? path : "";
}

bool Images::has_art(int id) const {
    return (sd_ && id < std::ssize(sd_->entries)) || !anim_paths(id).empty() || (palette_ && !grp_path(id).empty());
}

ArtImage* Images::open(int id) {
    const auto shared = [&](const std::string& key, auto read) {
        const auto [known, added] = by_path_.try_emplace(key);
        if (!added) { return known->second.get(); }
        if (Result<ImageSource> source = read()) {
            if (id >= first_circle_image && id <= last_circle_image) {
                make_tintable(*source);
                source->identity.reset();
            }
            known->second = std::make_unique<ArtImage>(std::move(*source));
        } else {
            warn_(source.error());
        }
        return known->second.get();
    };
    for (const std::pair<std::string, int>& file : anim_paths(id)) {
        if (ArtImage* image = shared(file.first, [&] { return open_hd(file.second, file.first); })) { return image; }
    }
    if (sd_ && id < std::ssize(sd_->entries)) {
        const auto owner = static_cast<int>(sd_->entries[id].reference.value_or(id));
        if (ArtImage* image = shared(fmt::format("SD {}", owner), [&] { return open_sd(owner); })) { return image; }
    }
    if (!palette_ || grp_path(id).empty()) { return nullptr; }
    const ImageRow& row = tables_.images[id];
    return shared(fmt::format("{} {}", grp_path(id), row.mode == fire_mode ? row.fire_color + 1 : 0),
                  [&] { return open_classic(id); });
}

Result<ImageSource> Images::open_hd(int id, const std::string& path) {
    CRL_TRY(const File file, index_.read(path));
    return anim_source(id, file, parse_anim(file));
}

Result<ImageSource> Images::open_sd(int id) { return anim_source(id, sd_->file, sd_->image(id)); }

Result<ImageSource> Images::open_classic(int id) {
    const Result<File> file = index_.read(grp_path(id));
    Result<ImageSource> source = file ? classic_image(*file, tables_.images[id], *palette_) : fail(file.error());
    if (source) { release_after_decoding(*source, *file); }
    return source;
}

Result<ImageSource> Images::anim_source(int id, const File& file, Result<Anim> anim) {
    if (!anim) { return fail(anim.error()); }
    if (anim->box.area() == 0) {
        CRL_TRY(const Size size, classic_size(id));
        anim->box = box_of_classic_size(size, anim->scale);
    }
    // The game adds that layer only under its real-time lighting, where `bright` takes the place of `diffuse`.
    std::erase_if(anim->layers, [](const AnimLayer& layer) { return layer.name == "emissive"; });
    CRL_TRY(ImageSource source, source_of(file, *anim));
    release_after_decoding(source, file);
    source.identity = os::identity_of(file).with_values(id, anim->box.width, anim->box.height);
    return source;
}

Result<Size> Images::classic_size(int id) {
    if (classic_sizes_.empty()) {
        CRL_TRY(const File file, files_.read("starcraft/image-boxes.toml"));
        const TomlValue root = TomlValue::parse(file);
        std::vector<Size> sizes;
        for (const TomlValue& box : root["boxes"].items()) {
            const std::vector<double> sides = box.numbers(2, 0, 1024);
            sizes.push_back({round_to_int(sides[0]), round_to_int(sides[1])});
        }
        if (sizes.size() != image_count) { root["boxes"].refuse(fmt::format("must list {} sizes", image_count)); }
        if (root.error()) { return fail(*root.error()); }
        classic_sizes_ = std::move(sizes);
    }
    return id < image_count ? classic_sizes_[id] : Size();
}

MapPoint Images::point(int id, PointFile file, std::size_t frame, std::size_t index) {
    const std::uint32_t name = tables_.images[id].point_names[static_cast<std::size_t>(file)];
    const auto [known, added] = points_.try_emplace(name);
    if (added && index_.contains(tables_.path_named(name))) {
        const Result<File> read = index_.read(tables_.path_named(name));
        if (const Result<AttachPoints> parsed = read.and_then(parse_attach_points)) {
            known->second = {*read, *parsed};
        } else {
            warn_(parsed.error());
        }
    }
    return known->second.points.at(frame, index);
}

} // namespace craterline::starcraft
