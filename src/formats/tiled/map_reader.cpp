#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/tiled/layer_data.hpp"
#include "formats/tiled/limits.hpp"
#include "formats/tiled/tileset_reader.hpp"

namespace craterline::tiled {
namespace {

using FirstGids = std::map<Gid, const Tileset*>;

constexpr int longest_side = limits::map_side_tiles * tile_side;
constexpr int farthest = limits::map_coordinate;

std::optional<TileUse> tile_in(const FirstGids& first_gids, Gid gid, Document& document, Node node) {
    const auto next = first_gids.upper_bound(gid & number_bits);
    if (next == first_gids.begin()) {
        document.refuse(node, fmt::format("tile {} is in no tileset", gid & number_bits));
        return std::nullopt;
    }
    const auto& [first, tileset] = *std::prev(next);
    if (tileset->fault) { document.refuse(*tileset->fault); }
    return TileUse{tileset, (gid & number_bits) - first, gid & ~number_bits};
}

// What the node does not say stays as it is in `object`.
Object read_object(Document& document, Node node, const FirstGids& first_gids, Object object) {
    if (std::string type = type_of(node); !type.empty()) { object.type = std::move(type); }
    if (const Gid gid = document.integer(node, "gid", 0, UINT32_MAX, 0); (gid & number_bits) != 0) {
        object.tile = tile_in(first_gids, gid, document, node);
    }
    if (const Tile* tile = object.tile ? object.tile->details() : nullptr; tile != nullptr && object.type.empty()) {
        object.type = tile->type;
    }
    object.x = document.number(node, "x", -farthest, farthest, 0);
    object.y = document.number(node, "y", -farthest, farthest, 0);
    object.width = document.number(node, "width", -farthest, farthest, object.width);
    object.height = document.number(node, "height", -farthest, farthest, object.height);
    object.rotation = document.number(node, "rotation", -farthest, farthest, object.rotation);
    object.visible = node.attribute("visible").as_bool(object.visible);
    object.line = document.line_of(node);
    return object;
}

class MapReader {
public:
    explicit MapReader(const Opener& open) : open_(open) {}

    Result<Map> read(const File& file) {
        if (const Result<void> fits = count_text(file); !fits) { return fail(fits.error()); }
        Document document(file, "");
        const Node root = document.root("map");
        read_shape(document, root);
        map_.background = over(premultiply(document.color(root, "backgroundcolor").value_or(black)), black);
        map_.properties = document.properties(root);
        map_.first_gids = read_tilesets(document, root);
        read_layers(document, root, {});
        if (document.error()) { return fail(*document.error()); }
        return std::move(map_);
    }

private:
    Result<void> count_text(const File& file) {
        text_bytes_ += file.bytes.size();
        if (text_bytes_ <= limits::tiled_text_bytes) { return {}; }
        return fail(error_in(file.name, fmt::format("the map, its tilesets and its templates are longer than the "
                                                    "limit of {} MiB",
                                                    limits::tiled_text_bytes / limits::mebibyte)));
    }

    Result<std::unique_ptr<Document>> open_named(const Document& document, Node node, const std::string& path,
                                                 std::string_view what) {
        const Result<File> file = open_(path);
        if (const Result<void> fits = file ? count_text(*file) : fail(file.error()); !fits) {
            return fail(
                document.origin_of(node).error(fmt::format("the {} cannot be used: {}", what, fits.error().message())));
        }
        return std::make_unique<Document>(*file, path);
    }

    void read_shape(Document& document, Node root) {
        if (const std::string_view kind = root.attribute("orientation").as_string("orthogonal"); kind != "orthogonal") {
            document.refuse(root, fmt::format("{} maps are not supported, only orthogonal ones",
                                              kind == "staggered" ? "staggered isometric" : excerpt(kind)));
        }
        if (root.attribute("infinite").as_bool()) {
            document.refuse(root, "infinite maps are not supported; clear Infinite in Tiled's Map Properties");
        }
        const auto side = [&](const char* name) { return static_cast<int>(document.integer(root, name, 1, farthest)); };
        map_.size = {side("width"), side("height")};
        map_.tile_size = {side("tilewidth"), side("tileheight")};
        const std::int64_t width = std::int64_t{map_.size.width} * map_.tile_size.width;
        const std::int64_t height = std::int64_t{map_.size.height} * map_.tile_size.height;
        if (std::max(width, height) > longest_side) {
            document.refuse(
                root, fmt::format("the map is {}x{} pixels, and the limit is {} a side", width, height, longest_side));
        }
        map_.draws_leftwards = text_of(root, "renderorder").starts_with("left");
        map_.draws_upwards = text_of(root, "renderorder").ends_with("up");
    }

    Tileset read_external_tileset(const Document& document, Node node, const std::string& path) {
        const auto external = open_named(document, node, path, "tileset");
        if (!external) { return {.name = excerpt(path), .fault = external.error()}; }
        Tileset tileset = read_tileset(**external, (*external)->root("tileset"));
        if ((*external)->error()) { tileset.fault = (*external)->error(); }
        return tileset;
    }

    FirstGids read_tilesets(Document& document, Node root) {
        FirstGids first_gids;
        for (const Node node : root.children("tileset")) {
            if (map_.tilesets.size() == limits::tiled_tilesets) {
                document.refuse(node,
                                fmt::format("there are more than the limit of {} tilesets", limits::tiled_tilesets));
            }
            if (document.error()) { break; }
            const std::string path = document.path(node, "source");
            const Tileset*& tileset = tilesets_[path];
            if (tileset == nullptr || path.empty()) {
                map_.tilesets.push_back(std::make_unique<Tileset>(
                    path.empty() ? read_tileset(document, node) : read_external_tileset(document, node, path)));
                tileset = map_.tilesets.back().get();
            }
            first_gids[document.integer(node, "firstgid", 1, number_bits)] = tileset;
        }
        return first_gids;
    }

    Object template_of(Document& document, Node node) {
        const std::string path = document.path(node, "template");
        if (path.empty()) { return {}; }
        const auto [known, is_new] = templates_.try_emplace(path);
        if (!is_new) { return known->second; }
        const auto opened = open_named(document, node, path, "template");
        if (!opened) {
            document.refuse(opened.error());
            return {};
        }
        Document& external = **opened;
        const Node root = external.root("template");
        known->second = read_object(external, root.child("object"), read_tilesets(external, root), {});
        if (external.error()) { document.refuse(*external.error()); }
        return known->second;
    }

    std::vector<Object> read_objects(Document& document, Node layer) {
        std::vector<Object> objects;
        for (const Node node : layer.children("object")) {
            if (document.error()) { break; }
            objects.push_back(read_object(document, node, map_.first_gids, template_of(document, node)));
        }
        return objects;
    }

    std::vector<Gid> read_tiles(Document& document, Node layer) {
        places_ += map_.size.area();
        if (places_ > limits::tiled_places) {
            document.refuse(layer,
                            fmt::format("the layers have more than the limit of {} tiles", limits::tiled_places));
        }
        if (document.error()) { return {}; }
        std::vector<Gid> gids = read_gids(document, layer, map_.size.area());
        for (Gid& gid : gids) {
            if ((gid & number_bits) == 0) { gid = 0; }
            if (gid != 0 && !document.error()) { tile_in(map_.first_gids, gid, document, layer); }
        }
        return gids;
    }

    static Layer read_look(Document& document, Node node, const Layer& group) {
        Layer layer{.name = excerpt(text_of(node, "name")),
                    .origin = document.origin_of(node),
                    .visible = group.visible && node.attribute("visible").as_bool(true),
                    .opacity = group.opacity * document.number(node, "opacity", 0, 1, 1),
                    .tint = multiply(group.tint, premultiply(document.color(node, "tintcolor").value_or(white))),
                    .offset = {group.offset.x + document.number(node, "offsetx", -farthest, farthest, 0),
                               group.offset.y + document.number(node, "offsety", -farthest, farthest, 0)},
                    .properties = document.properties(node)};
        layer.properties.insert(group.properties.begin(), group.properties.end());
        if (const std::string_view mode = node.attribute("mode").as_string("normal"); mode != "normal") {
            document.refuse(node, fmt::format("the blend mode \"{}\" is not supported", excerpt(mode)));
        }
        return layer;
    }

    void read_layers(Document& document, Node parent, const Layer& group) {
        for (const Node node : parent.children()) {
            const std::string_view kind = node.name();
            if (kind != "layer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group") { continue; }
            if (++layers_ > limits::tiled_layers) {
                document.refuse(node, fmt::format("there are more than the limit of {} layers", limits::tiled_layers));
            }
            if (document.error()) { return; }
            Layer layer = read_look(document, node, group);
            if (kind == "group") {
                read_layers(document, node, layer);
                continue;
            }
            if (kind == "layer") { layer.gids = read_tiles(document, node); }
            layer.objects = read_objects(document, node);
            layer.sorts_objects = text_of(node, "draworder") != "index";
            layer.picture = document.picture(node);
            layer.repeats_across = node.attribute("repeatx").as_bool();
            layer.repeats_down = node.attribute("repeaty").as_bool();
            map_.layers.push_back(std::move(layer));
        }
    }

    const Opener& open_;
    Map map_;
    std::map<std::string, const Tileset*> tilesets_; // by path
    std::map<std::string, Object> templates_;
    std::size_t text_bytes_ = 0, layers_ = 0, places_ = 0;
};

} // namespace

Result<Map> parse_map(const File& file, const Opener& open) { return MapReader(open).read(file); }

} // namespace craterline::tiled
