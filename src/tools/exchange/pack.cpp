#include "tools/exchange/pack.hpp"

#include <utility>

#include <fmt/core.h>

#include "art/companions.hpp"
#include "base/limits.hpp"
#include "base/platform/new_file.hpp"
#include "base/text.hpp"
#include "draw/resample.hpp"
#include "formats/image/tga.hpp"
#include "formats/starcraft/art/anim_writer.hpp"
#include "formats/starcraft/art/classic_tiles.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"
#include "tools/exchange/frame_loader.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_texels_at_once = Size{limits::texture_side, limits::texture_side}.area();

std::vector<std::string_view> endings_of(ArtFormat format) {
    if (format == ArtFormat::dds_grp || format == ArtFormat::paletted_dds_grp) { return {"dds.grp", "dds.vr4"}; }
    return {is_anim(format) ? "anim" : name_of(format)};
}

// Most formats have no signature, so a file under another name would not be read.
Result<void> check_name(const fs::path& output, ArtFormat format) {
    const std::vector<std::string_view> endings = endings_of(format);
    const std::string name = folded(output.filename().string());
    const bool fits =
        std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(fmt::format(".{}", end)); });
    if (fits && (format != ArtFormat::grp || !name.ends_with(".dds.grp"))) { return {}; }
    return fail(error_in(output.string(),
                         fmt::format(R"(the "format" in {} is "{}", so the name must end in .{}{})", art_index_name,
                                     name_of(format), join_text(endings, " or ."), fits ? " without .dds" : "")));
}

DxtFormat dxt_format_of(const ArtLayer& layer) { return static_cast<DxtFormat>(layer.coding); }

class Packer {
public:
    struct Output {
        fs::path path;
        ByteBuffer bytes;
    };

    Packer(const ArtIndex& index, const fs::path& index_path)
        : index_(index), name_(index_path.string()), loader_(index, index_path) {}

    const FrameLoader& loader() const { return loader_; }

    Result<std::vector<Output>> pack(const fs::path& output) {
        if (is_classic_tileset(index_.format)) { return classic_tileset(output); }
        CRL_TRY(ByteBuffer bytes, one_file());
        std::vector<Output> outputs;
        outputs.push_back({output, std::move(bytes)});
        return outputs;
    }

private:
    using Frames = std::vector<FrameLoader::Frame>;

    Failure refusal(std::string cause) const { return fail(error_in(name_, std::move(cause))); }

    Result<ByteBuffer> one_file() {
        if (is_anim(index_.format)) { return anim(); }
        if (is_texture(index_.format)) { return texture(); }
        if (index_.format == ArtFormat::dds_grp) { return dds_grp(); }
        if (index_.format == ArtFormat::grp) { return grp(); }
        CRL_TRY(const std::vector<PaletteIndices> frames, tiles(std::nullopt));
        return write_paletted_dds_grp(frames, index_.palette, index_.scale);
    }

    Result<Frames> load_all(const ArtIndex::Entry& entry) {
        Frames frames;
        std::size_t texels = 0;
        for (std::size_t i = 0; i < entry.frames.size(); ++i) {
            CRL_TRY(FrameLoader::Frame frame, loader_.load(entry, i));
            for (const Image& layer : frame.layers) { texels += layer.size().area(); }
            if (texels > most_texels_at_once) {
                return refusal(fmt::format("the frames pass the limit of {} texels", most_texels_at_once));
            }
            frames.push_back(std::move(frame));
        }
        return frames;
    }

    Result<NewAnimImage> anim_image(const ArtIndex::Entry& entry) {
        CRL_TRY(Frames frames, load_all(entry));
        NewAnimImage image{entry.box};
        for (const ArtLayer& layer : entry.layers) {
            const bool is_picture = layer.name == "diffuse" || layer.name == "bright";
            image.layers.push_back(
                layer.coding == Coding::mask
                    ? NewAnimImage::Plane{layer.name, std::nullopt}
                    : NewAnimImage::Plane{layer.name, dxt_format_of(layer),
                                          is_picture ? DxtSource::decoded_picture : DxtSource::decoded_channels});
        }
        for (FrameLoader::Frame& frame : frames) { image.frames.push_back({frame.in_box, std::move(frame.layers)}); }
        return image;
    }

    Result<ByteBuffer> anim() {
        std::vector<std::string> names;
        for (const ArtIndex::Entry& entry : index_.entries) {
            for (const ArtLayer& layer : entry.layers) { names.push_back(layer.name); }
        }
        Result<AnimWriter> writer = AnimWriter::create(index_.scale, names, index_.entries.size());
        if (!writer) { return refusal(writer.error().cause); }
        for (const ArtIndex::Entry& entry : index_.entries) {
            if (entry.same_as) {
                writer->add_reference(*entry.same_as);
                continue;
            }
            CRL_TRY(const NewAnimImage image, anim_image(entry));
            if (const Result<void> added = writer->add(image); !added) {
                const bool is_one_of_many = index_.format == ArtFormat::sd_anim;
                return refusal((is_one_of_many ? fmt::format("images[{}]: ", &entry - index_.entries.data()) : "") +
                               added.error().cause);
            }
        }
        return std::move(*writer).finish();
    }

    // A frame at a time, as a whole HD tileset is 600 MB of pixels.
    Result<ByteBuffer> dds_grp() {
        const ArtIndex::Entry& entry = index_.entries[0];
        ByteBuffer file = write_dds_grp({}, DxtFormat::dxt1, index_.scale);
        for (std::size_t i = 0; i < entry.frames.size(); ++i) {
            CRL_TRY(const FrameLoader::Frame frame, loader_.load(entry, i));
            append_dds_grp_frame(file, frame.layers[0], dxt_format_of(entry.layers[0]), DxtSource::decoded_picture);
            if (!std::in_range<std::uint32_t>(file.size())) {
                return refusal("the file would pass the format's 4 GiB");
            }
        }
        return file;
    }

    Result<ByteBuffer> texture() {
        const ArtLayer& layer = index_.entries[0].layers[0];
        CRL_TRY(FrameLoader::Frame frame, loader_.load(index_.entries[0], 0));
        std::vector<Image>& levels = frame.layers;
        if (levels[0].empty()) { return refusal("frames[0] has no file"); }
        if (index_.format == ArtFormat::tga) { return write_tga(levels[0]); }
        while (std::ssize(levels) < layer.levels && levels.back().size().area() > 1) {
            Image half({std::max(levels.back().width() / 2, 1), std::max(levels.back().height() / 2, 1)});
            resize(levels.back().view(), half.view());
            levels.push_back(std::move(half));
        }
        return write_dds_levels(levels, dxt_format_of(layer), DxtSource::decoded_channels);
    }

    Result<ByteBuffer> grp() {
        const ArtIndex::Entry& entry = index_.entries[0];
        CRL_TRY(Frames loaded, load_all(entry));
        std::vector<NewGrpFrame> frames;
        std::size_t texels = 0;
        for (FrameLoader::Frame& frame : loaded) {
            texels += frame.indices.size().area();
            frames.push_back({frame.in_box.corner(), std::move(frame.indices)});
        }
        if (texels > limits::grp_texels) {
            return refusal(fmt::format("the frames pass the limit of {} texels", limits::grp_texels));
        }
        Result<ByteBuffer> file = write_grp(frames, entry.box, entry.layers[0].coding == Coding::run_length);
        if (!file) { return refusal(file.error().cause); }
        return file;
    }

    // Frames that all have one size: that one, or the first's.
    Result<std::vector<PaletteIndices>> tiles(std::optional<Size> size) {
        CRL_TRY(Frames loaded, load_all(index_.entries[0]));
        std::vector<PaletteIndices> frames;
        for (FrameLoader::Frame& frame : loaded) {
            const Size own = frame.indices.size();
            size = size.value_or(own);
            if (own != size) {
                return refusal(fmt::format("frames[{}] is {}x{}, and every frame here must be {}x{}", frames.size(),
                                           own.width, own.height, size->width, size->height));
            }
            frames.push_back(std::move(frame.indices));
        }
        return frames;
    }

    Result<std::vector<Output>> classic_tileset(const fs::path& output) {
        CRL_TRY(const std::vector<PaletteIndices> frames, tiles(Size{tile_side, tile_side}));
        const bool extended = index_.format == ArtFormat::vx4ex;
        // Both kinds of table index the one .vr4, whose cells are about to be in another order.
        if (const auto other = find_beside(output, extended ? ".vx4" : ".vx4ex")) {
            return fail(error_in(other->string(), "the new .vr4 would spoil this file; pack into another folder"));
        }
        const auto written = write_classic_tiles(extended ? TileTable::vx4ex : TileTable::vx4, frames);
        if (!written) { return refusal(written.error().cause); }
        ByteBuffer palette;
        append_color_table(palette, index_.palette);
        const auto beside = [&](std::string_view extension) {
            return find_beside(output, extension).value_or(fs::path(output).replace_extension(extension));
        };
        return std::vector<Output>{
            {beside(".vr4"), written->cells}, {beside(".wpe"), palette}, {output, written->table}};
    }

    const ArtIndex& index_;
    std::string name_;
    FrameLoader loader_;
};

// None takes its name until all are whole.
Result<void> write_together(std::span<const Packer::Output> outputs) {
    os::NewFiles files;
    for (const Packer::Output& output : outputs) { CRL_TRY(files.add(output.path, output.bytes)); }
    return files.commit();
}

} // namespace

Result<void> pack_art(const fs::path& source, const fs::path& output, const Warn& warn) {
    std::error_code ignored;
    const fs::path index_path = fs::is_directory(source, ignored) ? source / art_index_name : source;
    if (index_path != source && !fs::exists(index_path, ignored)) {
        return fail(error_in(source.string(), fmt::format("it has no sheets.toml, and no {}", art_index_name)));
    }
    CRL_TRY(const File file, os::read_file(index_path));
    CRL_TRY(const ArtIndex index, parse_art_index(file, warn));
    CRL_TRY(check_name(output, index.format));
    Packer packer(index, index_path);
    CRL_TRY(const auto outputs, packer.pack(output));
    packer.loader().warn_of_losses(warn);
    return write_together(outputs);
}

} // namespace craterline
