#include <bit>
#include <set>

#include <fmt/format.h>

#include "base/color_text.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/starcraft/art/anim_layout.hpp"
#include "tools/exchange/art_index.hpp"
#include "tools/exchange/json_reader.hpp"

namespace craterline {
namespace {

using Names = std::vector<std::string_view>;

constexpr int most_of_16_bits = 65'535;

// The first is the usual one.
std::vector<Coding> codings_of(ArtFormat format) {
    if (is_anim(format)) { return {Coding::dxt5, Coding::dxt1, Coding::dxt3, Coding::mask}; }
    if (format == ArtFormat::dds || format == ArtFormat::dds_grp) { return {Coding::dxt5, Coding::dxt1, Coding::dxt3}; }
    if (format == ArtFormat::grp) { return {Coding::run_length, Coding::plain}; }
    return {Coding::plain};
}

std::vector<int> scales_of(ArtFormat format) {
    if (format == ArtFormat::anim) { return {4, 2}; }
    if (format == ArtFormat::dds_grp) { return {4, 2, 1}; }
    if (format == ArtFormat::paletted_dds_grp) { return {1, 2, 4}; }
    return {1};
}

class IndexReader : JsonReader {
public:
    IndexReader(std::string file, const Warn& warn) : JsonReader(std::move(file)), warn_(warn) {}

    Result<ArtIndex> read(const Node& root) {
        const Node version = root[art_index_version_key];
        if (!version.value) {
            return fail(error_in(file(), fmt::format(R"(not an index of art: it has no "{}": {})",
                                                     art_index_version_key, art_index_version)));
        }
        if (const int number = whole(version, 1, INT32_MAX); number > art_index_version) {
            refuse(version, fmt::format("is {}, and this release reads up to {}", number, art_index_version));
        }
        index_.format =
            static_cast<ArtFormat>(choice(root["format"], {art_format_names.begin(), art_format_names.end()}));
        read_scale(root["scale"]);
        Names keys{art_index_version_key, "format", "scale"};
        if (is_paletted(index_.format)) {
            keys.emplace_back("palette");
            read_palette(root["palette"]);
        }
        if (index_.format == ArtFormat::sd_anim) {
            keys.emplace_back("images");
            expect_keys(root, keys);
            read_images(root["images"]);
        } else {
            index_.entries = {read_entry(root, keys)};
        }
        if (error()) { return fail(*error()); }
        return std::move(index_);
    }

private:
    std::size_t choice(const Node& node, const Names& names) {
        const auto found = std::ranges::find(names, folded(text(node)), folded);
        expect(found != names.end(), node, fmt::format("\"{}\"", fmt::join(names, "\" or \"")));
        return found == names.end() ? 0 : found - names.begin();
    }

    // 0, 0 where the key is absent.
    template <class Pair>
    Pair pair(const Node& node, int least, int most) {
        const std::vector<Node> items = node.value ? list(node, 2, 2) : std::vector<Node>();
        return items.empty() ? Pair() : Pair{whole(items[0], least, most), whole(items[1], least, most)};
    }

    void expect_keys(const Node& node, const Names& known) {
        expect(node.value != nullptr && node.value->is_object(), node, "an object, in { }");
        if (error()) { return; }
        for (const auto& field : node.value->items()) {
            if (std::ranges::count(known, field.key()) == 0 && ignored_.insert(field.key()).second) {
                warn_(error_in(file(), fmt::format("{} is ignored: the keys there are {}",
                                                   node[excerpt(field.key())].path, fmt::join(known, ", "))));
            }
        }
    }

    void read_scale(const Node& node) {
        const std::vector<int> scales = scales_of(index_.format);
        const auto found = std::ranges::find_if(scales, [&](int scale) { return !node.value || *node.value == scale; });
        expect(found != scales.end(), node,
               fmt::format("{} for \"{}\"", fmt::join(scales, " or "), name_of(index_.format)));
        index_.scale = found == scales.end() ? scales[0] : *found;
    }

    void read_palette(const Node& node) {
        std::size_t place = 0;
        for (const Node& item : list(node, index_.palette.size(), index_.palette.size())) {
            const std::optional<Pixel> color = color_named(text(item));
            expect(color.has_value(), item, "a colour like \"#0c48cc\"");
            index_.palette[place++] = color.value_or(black);
        }
        if (index_.format == ArtFormat::grp) { index_.palette = with_first_transparent(index_.palette); }
    }

    void read_images(const Node& node) {
        const std::vector<Node> images = list(node, 0, most_of_16_bits);
        for (const Node& image : images) {
            const Node other = image["same_as"];
            if (!other.value) {
                index_.entries.push_back(read_entry(image, {}));
                continue;
            }
            expect_keys(image, {"same_as"});
            const int number = whole(other, 0, static_cast<int>(images.size()) - 1);
            expect(!images[number]["same_as"].is_given(), other, "an image that has frames of its own");
            index_.entries.push_back({.same_as = number});
        }
    }

    ArtLayer read_layer(const Node& node, const std::vector<ArtLayer>& earlier) {
        expect_keys(node, index_.format == ArtFormat::dds ? Names{"name", "compression", "mip_levels"}
                                                          : Names{"name", "compression"});
        const std::vector<Coding> codings = codings_of(index_.format);
        ArtLayer layer{text(node["name"]), codings[0]};
        expect(is_plain_layer_name(layer.name) && std::ranges::count(earlier, layer.name, &ArtLayer::name) == 0,
               node["name"], "a name of letters, digits and _ that no other layer has");
        if (node["compression"].is_given()) {
            Names names;
            for (const Coding coding : codings) { names.push_back(name_of(coding)); }
            layer.coding = codings[choice(node["compression"], names)];
        }
        if (node["mip_levels"].is_given()) {
            layer.levels = whole(node["mip_levels"], 1, std::bit_width(unsigned{limits::texture_side}));
        }
        return layer;
    }

    ArtIndex::Frame read_frame(const Node& node, const Names& layers) {
        ArtIndex::Frame frame;
        expect_keys(node, has_box(index_.format) ? Names{"offset", "size", "files"} : Names{"files"});
        if (has_box(index_.format)) {
            const bool is_grp = index_.format == ArtFormat::grp;
            frame.offset = pair<TexelPoint>(node["offset"], is_grp ? 0 : INT16_MIN, is_grp ? UINT8_MAX : INT16_MAX);
            if (node["size"].is_given()) { frame.size = pair<Size>(node["size"], 0, limits::art_frame_side); }
        }
        const Node files = node["files"];
        expect_keys(files, layers);
        for (const std::string_view layer : layers) {
            frame.files.push_back(text(files[layer]));
            expect(!files[layer].is_given() || !frame.files.back().empty(), files[layer], "the path of a PNG");
        }
        return frame;
    }

    ArtIndex::Entry read_entry(const Node& node, Names keys) {
        const ArtFormat format = index_.format;
        ArtIndex::Entry entry;
        if (has_box(format)) {
            keys.emplace_back("box");
            entry.box = pair<Size>(node["box"], 0, most_of_16_bits);
        }
        keys.insert(keys.end(), {"layers", "frames"});
        expect_keys(node, keys);
        for (const Node& layer :
             list(node["layers"], is_anim(format) ? 0 : 1, is_anim(format) ? anim_layout::name_slots : 1)) {
            entry.layers.push_back(read_layer(layer, entry.layers));
        }
        Names layers;
        for (const ArtLayer& layer : entry.layers) { layers.emplace_back(layer.name); }
        const bool needs_one = is_texture(format) || is_classic_tileset(format) || format == ArtFormat::grp;
        for (const Node& frame : list(node["frames"], needs_one ? 1 : 0, is_texture(format) ? 1 : most_of_16_bits)) {
            entry.frames.push_back(read_frame(frame, layers));
        }
        return entry;
    }

    const Warn& warn_;
    ArtIndex index_;
    std::set<std::string> ignored_;
};

} // namespace

Result<ArtIndex> parse_art_index(const File& file, const Warn& warn) {
    CRL_TRY(const nlohmann::json root, parse_json(file));
    return IndexReader(file.name, warn).read({&root, ""});
}

} // namespace craterline
