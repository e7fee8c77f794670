#include <set>

#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/text.hpp"
#include "formats/tiled/layer_data.hpp"
#include "formats/tiled/limits.hpp"
#include "formats/tiled/tileset_reader.hpp"

namespace craterline::tiled {
namespace {

constexpr int longest_side = limits::map_side_tiles * tile_side;
constexpr int farthest = limits::map_coordinate;
constexpr double most_offset = 1e9; // far off any map, and still within an int

// Tiled sizes an infinite map by the squares of this many cells that hold a tile.
constexpr int chunk_side = 16;

// Part of a tile layer.
struct Chunk {
    TileRect area;
    std::vector<Gid> gids;

    template <class Visit>
    void for_each_tile(Visit visit) const {
        if (gids.empty()) { return; }
        auto gid = gids.begin();
        for_each_point(area, [&](TilePoint cell) {
            if (const Gid next = *gid++; (next & number_bits) != 0) { visit(cell, next); }
        });
    }
};

bool has_tileset_for(const FirstGids& first_gids, Gid gid) {
    return first_gids.upper_bound(gid & number_bits) != first_gids.begin();
}

// What the node does not say stays as it is in `object`.
Object read_object(Document& document, Node node, const FirstGids& first_gids, Object object, const Warn& warn) {
    if (std::string type = type_of(node); !type.empty()) { object.type = std::move(type); }
    if (const Gid gid = document.integer(node, "gid", 0, UINT32_MAX, 0); (gid & number_bits) != 0) {
        object.tile = has_tileset_for(first_gids, gid) ? std::optional(tile_of(first_gids, gid)) : std::nullopt;
        if (!object.tile) {
            warn(document.origin_of(node).error(
                fmt::format("tile {} is in no tileset, and is left out", gid & number_bits)));
        }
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
    object.opacity = document.number(node, "opacity", 0, 1, object.opacity);
    object.is_text = object.is_text || !node.child("text").empty();
    if (const std::optional<bool> upright = upright_in(document.properties(node))) { object.upright = upright; }
    object.line = document.line_of(node);
    return object;
}

class MapReader {
public:
    MapReader(const Opener& open, const Warn& warn) : open_(open), warn_(warn) {}

    Result<Map> read(const File& file) {
        CRL_TRY(count_text(file));
        Document document(file, "");
        const Node root = document.root("map");
        read_shape(document, root);
        map_.background = over(premultiply(document.color(root, "backgroundcolor").value_or(black)), black);
        map_.properties = document.properties(root);
        map_.first_gids = read_tilesets(document, root);
        read_layers(document, root, {});
        if (root.attribute("infinite").as_bool()) { fit_to_tiles(); }
        check_size(document, root);
        if (!document.error()) { lay_tiles(); }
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

    // Null, with a warning, if it cannot be read.
    std::unique_ptr<Document> open_named(Document& document, Node node, const std::string& path,
                                         std::string_view what) {
        const Result<File> file = open_(path);
        const Result<void> fits = file ? count_text(*file) : fail(file.error());
        if (fits) { return std::make_unique<Document>(*file, path); }
        const Error fault =
            document.origin_of(node).error(fmt::format("the {} cannot be used: {}", what, fits.error().message()));
        file ? document.refuse(fault) : warn_(fault);
        return nullptr;
    }

    void read_shape(Document& document, Node root) {
        if (const std::string_view kind = root.attribute("orientation").as_string("orthogonal"); kind != "orthogonal") {
            document.refuse(root, fmt::format("{} maps are not supported, only orthogonal ones",
                                              kind == "staggered" ? "staggered isometric" : excerpt(kind)));
        }
        const auto side = [&](const char* name) { return static_cast<int>(document.integer(root, name, 1, farthest)); };
        map_.size = {side("width"), side("height")};
        map_.tile_size = {side("tilewidth"), side("tileheight")};
        if (!root.attribute("infinite").as_bool()) { check_size(document, root); }
        map_.draws_leftwards = text_of(root, "renderorder").starts_with("left");
        map_.draws_upwards = text_of(root, "renderorder").ends_with("up");
    }

    std::int64_t longest_side_of(Size cells) const {
        return std::max(std::int64_t{cells.width} * map_.tile_size.width,
                        std::int64_t{cells.height} * map_.tile_size.height);
    }

    void check_size(Document& document, Node root) const {
        if (longest_side_of(map_.size) > longest_side) {
            document.refuse(root, fmt::format("the map is {}x{} pixels, and the limit is {} a side",
                                              std::int64_t{map_.size.width} * map_.tile_size.width,
                                              std::int64_t{map_.size.height} * map_.tile_size.height, longest_side));
        } else if (map_.size.area() * chunks_.size() > limits::tiled_places) {
            document.refuse(root, too_many_places());
        }
    }

    static std::string too_many_places() {
        return fmt::format("the layers have more than the limit of {} tiles", limits::tiled_places);
    }

    // An infinite map reaches as far as its tiles do, and its top left corner becomes 0,0.
    void fit_to_tiles() {
        TileRect used{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
        for (const auto& [layer, chunks] : chunks_) {
            for (const Chunk& chunk : chunks) {
                chunk.for_each_tile([&](TilePoint cell, Gid /*gid*/) {
                    used = {std::min(used.left, cell.x), std::min(used.top, cell.y), std::max(used.right, cell.x + 1),
                            std::max(used.bottom, cell.y + 1)};
                });
            }
        }
        if (used.empty()) { return; }
        const TileRect whole{
            floor_div(used.left, chunk_side) * chunk_side, floor_div(used.top, chunk_side) * chunk_side,
            ceil_div(used.right, chunk_side) * chunk_side, ceil_div(used.bottom, chunk_side) * chunk_side};
        if (longest_side_of(whole.size()) <= longest_side) { used = whole; }
        map_.first_cell = used.corner();
        map_.size = used.size();
        for (std::size_t index = 0; index < map_.layers.size(); ++index) {
            if (chunks_.contains(index)) { continue; }
            map_.layers[index].offset.x -= 1.0 * used.left * map_.tile_size.width;
            map_.layers[index].offset.y -= 1.0 * used.top * map_.tile_size.height;
            map_.layers[index].offset = {std::clamp<double>(map_.layers[index].offset.x, -most_offset, most_offset),
                                         std::clamp<double>(map_.layers[index].offset.y, -most_offset, most_offset)};
        }
    }

    void lay_tiles() {
        for (const auto& [index, chunks] : chunks_) {
            MapLayer& layer = map_.layers[index];
            layer.gids.resize(map_.size.area());
            std::set<Gid> strays;
            const auto lay = [&](TilePoint cell, Gid gid) {
                const TilePoint at = cell - map_.first_cell;
                if (has_tileset_for(map_.first_gids, gid)) {
                    if (TileRect::of(map_.size).contains(at)) { layer.gids[at.y * map_.size.width + at.x] = gid; }
                } else if (strays.insert(gid & number_bits).second) {
                    warn_(layer.origin.error(
                        fmt::format("layer \"{}\": cell {},{}: tile {} is in no tileset, and is left out", layer.name,
                                    cell.x, cell.y, gid & number_bits)));
                }
            };
            for (const Chunk& chunk : chunks) { chunk.for_each_tile(lay); }
        }
    }

    Tileset read_external_tileset(Document& document, Node node, const std::string& path) {
        const std::unique_ptr<Document> external = open_named(document, node, path, "tileset");
        Tileset tileset = external ? read_tileset(*external, external->root("tileset")) : Tileset();
        if (external && !external->error()) { return tileset; }
        if (external) { warn_(*external->error()); }
        return {.name = tileset.name.empty() ? excerpt(path) : tileset.name, .is_broken = true};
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
        const std::unique_ptr<Document> external = open_named(document, node, path, "template");
        if (!external) { return {}; }
        const Node root = external->root("template");
        const Object object = read_object(*external, root.child("object"), read_tilesets(*external, root), {}, warn_);
        if (!external->error()) { return known->second = object; }
        warn_(*external->error());
        return {};
    }

    std::vector<Object> read_objects(Document& document, Node layer) {
        std::vector<Object> objects;
        for (const Node node : layer.children("object")) {
            if (document.error()) { break; }
            objects.push_back(read_object(document, node, map_.first_gids, template_of(document, node), warn_));
        }
        return objects;
    }

    // `owner` is the layer, or a chunk of it.
    Chunk read_chunk(Document& document, Node layer, Node owner, Node data) {
        const auto whole = [&](const char* name, int least, int otherwise) {
            return static_cast<int>(document.integer(owner, name, least, farthest, otherwise));
        };
        const TileRect area = TileRect::at({whole("x", -farthest, 0), whole("y", -farthest, 0)},
                                           {whole("width", 0, map_.size.width), whole("height", 0, map_.size.height)});
        places_ += area.size().area();
        if (places_ > limits::tiled_places) { document.refuse(layer, too_many_places()); }
        return {area, document.error() ? std::vector<Gid>() : read_gids(document, layer, data, area.size().area())};
    }

    std::vector<Chunk> read_chunks(Document& document, Node layer) {
        const Node data = layer.child("data");
        std::vector<Chunk> chunks;
        for (const Node chunk : data.children("chunk")) { chunks.push_back(read_chunk(document, layer, chunk, chunk)); }
        const bool is_bare = data.first_child().empty() && document.root("map").attribute("infinite").as_bool();
        if (chunks.empty() && !is_bare) { chunks.push_back(read_chunk(document, layer, layer, data)); }
        return chunks;
    }

    void warn_of_what_is_not_drawn(Document& document, Node node, const MapLayer& layer) const {
        const auto note = [&](const Origin& origin, const std::string& cause) {
            if (layer.visible) { warn_(origin.error(fmt::format("layer \"{}\": {}", layer.name, cause))); }
        };
        if (document.number(node, "parallaxx", -farthest, farthest, 1) != 1 ||
            document.number(node, "parallaxy", -farthest, farthest, 1) != 1) {
            note(layer.origin, "its parallax is ignored, so it scrolls with the ground");
        }
        if (const std::string_view mode = node.attribute("mode").as_string("normal");
            std::ranges::count(blend_mode_names, mode) == 0) {
            note(layer.origin, fmt::format("the blend mode \"{}\" is unknown, and is ignored", excerpt(mode)));
        }
        const auto text =
            std::ranges::find_if(layer.objects, [](const Object& object) { return object.is_text && object.visible; });
        if (text != layer.objects.end()) { note({layer.origin.file, text->line}, "its text objects are not drawn"); }
    }

    static MapLayer read_look(Document& document, Node node, const MapLayer& group) {
        // Before it had offsets, Tiled placed an image layer by these.
        const bool is_old_image = node.name() == std::string_view("imagelayer");
        const auto offset = [&](const char* name, const char* old_name) {
            return document.number(node, is_old_image && node.attribute(name).empty() ? old_name : name, -farthest,
                                   farthest, 0);
        };
        MapLayer layer{.name = excerpt(text_of(node, "name")),
                       .origin = document.origin_of(node),
                       .visible = group.visible && node.attribute("visible").as_bool(true),
                       .opacity = group.opacity * document.number(node, "opacity", 0, 1, 1),
                       .tint = multiply(group.tint, premultiply(document.color(node, "tintcolor").value_or(white))),
                       .mode = group.mode,
                       .offset = {group.offset.x + offset("offsetx", "x"), group.offset.y + offset("offsety", "y")},
                       .properties = document.properties(node)};
        layer.properties.insert(group.properties.begin(), group.properties.end());
        if (const auto mode = std::ranges::find(blend_mode_names, text_of(node, "mode"));
            mode != blend_mode_names.end()) {
            layer.mode = static_cast<BlendMode>(mode - blend_mode_names.begin());
        }
        return layer;
    }

    void read_layers(Document& document, Node parent, const MapLayer& group) {
        for (const Node node : parent.children()) {
            const std::string_view kind = node.name();
            if (kind != "layer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group") { continue; }
            if (++layers_ > limits::tiled_layers) {
                document.refuse(node, fmt::format("there are more than the limit of {} layers", limits::tiled_layers));
            }
            if (document.error()) { return; }
            MapLayer layer = read_look(document, node, group);
            layer.objects = read_objects(document, node);
            warn_of_what_is_not_drawn(document, node, layer);
            if (kind == "group") {
                read_layers(document, node, layer);
                continue;
            }
            if (kind == "layer") { chunks_[map_.layers.size()] = read_chunks(document, node); }
            layer.sorts_objects = text_of(node, "draworder") != "index";
            layer.picture = document.picture(node);
            layer.repeats_across = node.attribute("repeatx").as_bool();
            layer.repeats_down = node.attribute("repeaty").as_bool();
            map_.layers.push_back(std::move(layer));
        }
    }

    const Opener& open_;
    const Warn& warn_;
    Map map_;
    std::map<std::size_t, std::vector<Chunk>> chunks_; // of each tile layer, until the size of the map is known
    std::map<std::string, const Tileset*> tilesets_;   // by path
    std::map<std::string, Object> templates_;
    std::size_t text_bytes_ = 0, layers_ = 0, places_ = 0;
};

} // namespace

std::optional<bool> upright_in(const Properties& properties) {
    const auto found = properties.find("upright");
    if (found == properties.end()) { return std::nullopt; }
    const std::string value = folded(trimmed(found->second.value));
    if (value == "true" || value == "1") { return true; }
    return value == "false" || value == "0" ? std::optional(false) : std::nullopt;
}

Result<Map> parse_map(const File& file, const Opener& open, const Warn& warn) {
    return MapReader(open, warn).read(file);
}

} // namespace craterline::tiled
