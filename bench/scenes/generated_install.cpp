#include "scenes/generated_install.hpp"

#include <fstream>

#include <fmt/core.h>

#include "base/math/hash.hpp"
#include "io/type_table.hpp"
#include "scene/world.hpp"

namespace craterline::scenes {
namespace fs = std::filesystem;
namespace {

constexpr int full_tiles = 9000;

std::int64_t texture_bytes(Size size) { return 128 + static_cast<std::int64_t>(size.area()) / 2; }

template <class Color>
void put_texture(Fields& file, std::size_t at, Size size, Color color) {
    file.bytes.resize(std::max<std::size_t>(file.bytes.size(), at + texture_bytes(size)));
    file.text(at, "DDS ").put(at + 4, 4, {124, 0x81007, size.height, size.width});
    file.put(at + 76, 4, {32, 4}).text(at + 84, "DXT1");
    at += 128;
    for (int row = 0; row < size.height / 4; ++row) {
        for (int column = 0; column < size.width / 4; ++column, at += 8) { file.put(at, 2, {color(column, row)}); }
    }
}

void append_to(std::ofstream& file, const ByteBuffer& bytes) {
    file.write(as_text(bytes).data(), std::ssize(bytes));
    if (!file) { throw std::runtime_error("cannot write a generated install"); }
}

std::ofstream write_file(const fs::path& path, const ByteBuffer& bytes) {
    fs::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    append_to(file, bytes);
    return file;
}

void generate_tileset(const fs::path& stem) {
    Fields groups;
    for (int tile = 0; tile < 2047 * 16; ++tile) {
        groups.put(tile / 16 * 52 + 20 + tile % 16 * 2, 2, {tile % full_tiles});
    }
    write_file(stem.string() + ".cv5", groups.bytes);

    const std::int64_t size = texture_bytes({128, 128});
    std::ofstream art =
        write_file(stem.string() + ".dds.vr4",
                   Fields().put(0, 4, {8 + full_tiles * (12 + size)}).put(4, 2, {full_tiles, 0x1004}).bytes);
    for (int tile = 0; tile < full_tiles; ++tile) {
        append_to(art, Fields().put(4, 2, {128, 128}).put(8, 4, {size}).position_texture(12, {128, 128}, tile).bytes);
    }
}

} // namespace

Fields& Fields::put(std::size_t at, std::size_t width, std::initializer_list<std::int64_t> values) {
    bytes.resize(std::max(bytes.size(), at + width * values.size()));
    for (const std::int64_t value : values) {
        for (std::size_t byte = 0; byte < width; ++byte) { bytes[at++] = static_cast<std::uint8_t>(value >> 8 * byte); }
    }
    return *this;
}

Fields& Fields::text(std::size_t at, std::string_view text) {
    for (const char letter : text) { put(at++, 1, {letter}); }
    return *this;
}

Fields& Fields::position_texture(std::size_t at, Size size, int blue) {
    put_texture(*this, at, size,
                [&](int column, int row) { return (column & 31) << 11 | (row & 63) << 5 | (blue & 31); });
    return *this;
}

Fields& Fields::flat_texture(std::size_t at, Size size, std::uint16_t rgb565) {
    put_texture(*this, at, size, [&](int, int) { return rgb565; });
    return *this;
}

Pixel position_color(int column, int row, int blue) {
    const auto widened = [](int value, int bits) {
        value &= (1 << bits) - 1;
        return static_cast<unsigned>(value << (8 - bits) | value >> (2 * bits - 8));
    };
    return rgba(widened(column, 5), widened(row, 6), widened(blue, 5), 255);
}

ByteBuffer generate_anim(const GeneratedImage& image) {
    const int side = image.side * image.scale / hd_texels_per_pixel;
    const Size atlas{17 * side, ceil_div(image.frames, 17) * side};
    constexpr std::size_t layers_at = 0x158;
    constexpr std::size_t frames_at = layers_at + 48;
    Fields file;
    file.text(0, "ANIM").put(4, 1, {image.scale, 2}).put(8, 2, {4, 1});
    file.text(12, "diffuse").text(44, "bright").text(76, "teamcolor").text(108, "emissive");
    file.put(0x14C, 2, {image.frames, 0xFFFF, image.box.width, image.box.height}).put(0x154, 4, {frames_at});
    for (int frame = 0; frame < image.frames; ++frame) {
        const int x = frame % 17 * image.side;
        const int y = frame / 17 * image.side;
        file.put(frames_at + std::size_t{16} * frame, 2,
                 {x, y, image.offset.x, image.offset.y, image.side, image.side, 0, 0});
    }
    const auto add_layer = [&](std::size_t slot) {
        const std::size_t at = file.bytes.size();
        file.put(layers_at + 12 * slot, 4, {std::ssize(file.bytes), texture_bytes(atlas)});
        file.put(layers_at + 12 * slot + 8, 2, {atlas.width, atlas.height});
        return at;
    };
    file.position_texture(add_layer(0), atlas, image.blue);
    if (image.teamcolor) { file.flat_texture(add_layer(2), atlas, *image.teamcolor); }
    if (image.emissive) { file.flat_texture(add_layer(3), atlas, *image.emissive); }
    return std::move(file.bytes);
}

GeneratedTables::GeneratedTables()
    : units{ByteBuffer(19876)},
      flingy{ByteBuffer(3135)},
      sprites{ByteBuffer(3229)},
      images{ByteBuffer(37962)},
      code_{ByteBuffer(2)} {
    for (int id = 0; id < 999; ++id) {
        if (id < 228) { units.put(id, 1, {id % 209}).put(228 + 2 * id, 2, {228}); }
        if (id < 209) { flingy.put(std::size_t{2} * id, 2, {id}); }
        if (id < 517) { sprites.put(std::size_t{2} * id, 2, {id}); }
        images.put(3996 + id, 1, {1}).put(4995 + id, 1, {1}).put(5994 + id, 1, {1}).put(6993 + id, 1, {1});
        images.put(9990 + 4 * id, 4, {id});
    }
}

void GeneratedTables::script(int id, const std::map<int, ByteBuffer>& code_by_slot) {
    const std::size_t header = headers_[id] = code_.bytes.size();
    code_.text(header, "SCPE").put(header + 4, 4, {26}).put(header + 62, 2, {0});
    for (const auto& [slot, code] : code_by_slot) {
        const std::int64_t start = std::ssize(code_.bytes);
        code_.put(header + 8 + std::size_t{2} * slot, 2, {start}).text(start, as_text(code));
        if (as_text(code).ends_with(std::string_view("\x07\0\0", 3))) { code_.put(code_.bytes.size() - 2, 2, {start}); }
    }
}

void GeneratedTables::write_to(const fs::path& folder) const {
    Fields scripts = code_;
    scripts.put(0, 2, {std::ssize(code_.bytes)});
    for (const auto& [id, at] : headers_) { scripts.put(scripts.bytes.size(), 2, {id, static_cast<std::int64_t>(at)}); }
    write_file(folder / "Scripts/iScript.bin", scripts.put(scripts.bytes.size(), 2, {0xFFFF, 0}).bytes);
    write_file(folder / "ARR/Units.dat", units.bytes);
    write_file(folder / "ARR/flingy.dat", flingy.bytes);
    write_file(folder / "ARR/sprites.DAT", sprites.bytes);
    write_file(folder / "ARR/images.dat", images.bytes);
}

void generate_full_install(const fs::path& folder) {
    generate_tileset(folder / "TileSet/badlands");
    for (const std::string_view name : std::span(mood_names).subspan(2)) {
        for (const std::string extension : {".cv5", ".dds.vr4"}) {
            fs::create_hard_link(folder / ("TileSet/badlands" + extension),
                                 folder / fmt::format("TileSet/{}{}", name, extension));
        }
    }

    const auto path_of = [&](int id) { return folder / fmt::format("anim/main_{:03}.anim", id); };
    constexpr int distinct = 4;
    for (int id = 0; id < distinct; ++id) {
        write_file(path_of(id), generate_anim({id, 8 * 17, 128, {32, 32}, {192, 192}, 4, 0x8410, 0}));
    }
    for (int id = distinct; id < 999; ++id) { fs::create_hard_link(path_of(id % distinct), path_of(id)); }

    // Each unit walks through eight sets of frames, over a shadow that follows it.
    GeneratedTables tables;
    ByteBuffer walk;
    for (std::uint8_t base = 0; base < 8 * 17; base += 17) { walk.insert(walk.end(), {0x00, base, 0, 0x05, 1}); }
    walk.insert(walk.end(), {0x07, 0, 0});
    for (int id = 0; id < 209; ++id) {
        const int shadow = 512 + id;
        tables.script(id,
                      {{0, {0x09, static_cast<std::uint8_t>(id), 2, 4, 4, 0x05, 255, 0x05, 255, 0x16}}, {11, walk}});
        tables.script(shadow, {{0, {0x05, 1, 0x1D, 0x07, 0, 0}}});
        tables.images.put(7992 + shadow, 1, {10});
    }
    tables.write_to(folder);
}

Result<Frame> crowd_for_install(const FileTree& data, Size tiles) {
    CRL_TRY(const std::shared_ptr<UnitTypes> types, load_unit_types(data));
    Terrain terrain =
        terrain_from_tiles(TileGrid<TerrainKind>(tiles, TerrainKind::dirt), TileGrid<std::uint8_t>(tiles));
    terrain.mood = Mood::jungle;
    terrain.tile_ids = TileGrid<std::uint16_t>(tiles);
    for_each_point(terrain.tile_ids.bounds(),
                   [&](TilePoint at) { terrain.tile_ids[at] = hash_position(at.x, at.y) % full_tiles; });

    std::vector<UnitReport> units;
    units.reserve(430);
    for (int id = 0; id < 430; ++id) {
        units.push_back({.id = id,
                         .type = &types->named(starcraft_type_name(id % 228)),
                         .at = {unit_fraction(hash_position(id, 0)) * 1280, unit_fraction(hash_position(id, 1)) * 800},
                         .owner = 0,
                         .action = Action::move,
                         .heading = unit_fraction(hash_position(id, 2)) * 360});
    }
    World world(Setting{std::make_shared<Terrain>(std::move(terrain)), types, {{0, "Red", opaque(0xF40404)}}});
    world.advance({.units = std::move(units)});
    return world.frame();
}

} // namespace craterline::scenes
