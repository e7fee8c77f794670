#include <bit>
#include <set>

#include <fmt/core.h>

#include "base/color_text.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/starcraft/art/anim_layout.hpp"
#include "formats/text/json_reader.hpp"
#include "tools/exchange/art_index.hpp"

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

class IndexReader {
public:
    IndexReader(const File& file, const Warn& warn) : file_(file), json_(file.name, warn), warn_(warn) {}

    Result<ArtIndex> read() {
        const JsonValue root = json_.parse_file(file_);
        if (json_.error()) { return fail(*json_.error()); }
        const JsonValue version = root[art_index_version_key];
        if (!version.present()) {
            return fail(error_in(file_.name, fmt::format(R"(not an index of art: it has no "{}": {})",
                                                         art_index_version_key, art_index_version)));
        }
        if (const int number = version.whole(1, INT32_MAX); number > art_index_version) {
            version.refuse(fmt::format("is {}, and this release reads up to {}", number, art_index_version));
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
        if (json_.error()) { return fail(*json_.error()); }
        return std::move(index_);
    }

private:
    static std::size_t choice(const JsonValue& node, const Names& names) {
        const auto found = std::ranges::find(names, folded(node.text_or_empty()), folded);
        node.expect(found != names.end(), fmt::format("\"{}\"", join_text(names, "\" or \"")));
        return found == names.end() ? 0 : found - names.begin();
    }

    // 0, 0 where the key is absent.
    template <class Pair>
    static Pair pair(const JsonValue& node, int least, int most) {
        const std::vector<JsonValue> items = node.present() ? node.items(2, 2) : std::vector<JsonValue>();
        return items.empty() ? Pair() : Pair{items[0].whole(least, most), items[1].whole(least, most)};
    }

    void expect_keys(const JsonValue& node, const Names& known) {
        for (const auto& [key, field] : node.fields()) {
            if (std::ranges::count(known, key) == 0 && ignored_.emplace(key).second) {
                warn_(error_in(file_.name, fmt::format("{} is ignored: the keys there are {}", field.path(),
                                                       join_text(known, ", "))));
            }
        }
    }

    void read_scale(const JsonValue& node) {
        const std::vector<int> scales = scales_of(index_.format);
        const auto found = std::ranges::find_if(scales, [&](int scale) {
            return !node.present() || (node.is_number() && node.number(-HUGE_VAL, HUGE_VAL) == scale);
        });
        node.expect(found != scales.end(),
                    fmt::format("{} for \"{}\"", join_text(scales, " or "), name_of(index_.format)));
        index_.scale = found == scales.end() ? scales[0] : *found;
    }

    void read_palette(const JsonValue& node) {
        std::size_t place = 0;
        for (const JsonValue& item : node.items(index_.palette.size(), index_.palette.size())) {
            index_.palette[place++] = item.color();
        }
        if (index_.format == ArtFormat::grp) { index_.palette = with_first_transparent(index_.palette); }
    }

    void read_images(const JsonValue& node) {
        const std::vector<JsonValue> images = node.items(0, most_of_16_bits);
        for (const JsonValue& image : images) {
            const JsonValue other = image["same_as"];
            if (!other.present()) {
                index_.entries.push_back(read_entry(image, {}));
                continue;
            }
            expect_keys(image, {"same_as"});
            const int number = other.whole(0, static_cast<int>(images.size()) - 1);
            other.expect(!images[number]["same_as"].present(), "an image that has frames of its own");
            index_.entries.push_back({.same_as = number});
        }
    }

    ArtLayer read_layer(const JsonValue& node, const std::vector<ArtLayer>& earlier) {
        expect_keys(node, index_.format == ArtFormat::dds ? Names{"name", "compression", "mip_levels"}
                                                          : Names{"name", "compression"});
        const std::vector<Coding> codings = codings_of(index_.format);
        ArtLayer layer{node["name"].text_or_empty(), codings[0]};
        node["name"].expect(
            is_plain_layer_name(layer.name) && std::ranges::count(earlier, layer.name, &ArtLayer::name) == 0,
            "a name of letters, digits and _ that no other layer has");
        if (node["compression"].present()) {
            Names names;
            for (const Coding coding : codings) { names.push_back(name_of(coding)); }
            layer.coding = codings[choice(node["compression"], names)];
        }
        if (node["mip_levels"].present()) {
            layer.levels = node["mip_levels"].whole(1, std::bit_width(unsigned{limits::texture_side}));
        }
        return layer;
    }

    ArtIndex::Frame read_frame(const JsonValue& node, const Names& layers) {
        ArtIndex::Frame frame;
        expect_keys(node, has_box(index_.format) ? Names{"offset", "size", "files"} : Names{"files"});
        if (has_box(index_.format)) {
            const bool is_grp = index_.format == ArtFormat::grp;
            frame.offset = pair<TexelPoint>(node["offset"], is_grp ? 0 : INT16_MIN, is_grp ? UINT8_MAX : INT16_MAX);
            if (node["size"].present()) { frame.size = pair<Size>(node["size"], 0, limits::art_frame_side); }
        }
        const JsonValue files = node["files"];
        expect_keys(files, layers);
        for (const std::string_view layer : layers) {
            frame.files.push_back(files[layer].text_or_empty());
            files[layer].expect(!files[layer].present() || !frame.files.back().empty(), "the path of a PNG");
        }
        return frame;
    }

    ArtIndex::Entry read_entry(const JsonValue& node, Names keys) {
        const ArtFormat format = index_.format;
        ArtIndex::Entry entry;
        if (has_box(format)) {
            keys.emplace_back("box");
            entry.box = pair<Size>(node["box"], 0, most_of_16_bits);
        }
        keys.insert(keys.end(), {"layers", "frames"});
        expect_keys(node, keys);
        for (const JsonValue& layer :
             node["layers"].items(is_anim(format) ? 0 : 1, is_anim(format) ? anim_layout::name_slots : 1)) {
            entry.layers.push_back(read_layer(layer, entry.layers));
        }
        Names layers;
        for (const ArtLayer& layer : entry.layers) { layers.emplace_back(layer.name); }
        const bool needs_one = is_texture(format) || is_classic_tileset(format) || format == ArtFormat::grp;
        for (const JsonValue& frame :
             node["frames"].items(needs_one ? 1 : 0, is_texture(format) ? 1 : most_of_16_bits)) {
            entry.frames.push_back(read_frame(frame, layers));
        }
        return entry;
    }

    const File& file_;
    JsonReader json_;
    const Warn& warn_;
    ArtIndex index_;
    std::set<std::string> ignored_;
};

} // namespace

Result<ArtIndex> parse_art_index(const File& file, const Warn& warn) { return IndexReader(file, warn).read(); }

} // namespace craterline
