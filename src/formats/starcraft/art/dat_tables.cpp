#include "formats/starcraft/art/dat_tables.hpp"

#include <fmt/core.h>

#include "formats/byte_reader.hpp"

namespace craterline::starcraft {
namespace {

constexpr int first_selectable_sprite = 130;
constexpr int circle_count = 20;
constexpr std::uint32_t takes_other_art = 0x200;

// A file with no header, stored column by column.
class Columns {
public:
    Columns(const File& file, std::size_t size) : reader_(file) {
        if (file.bytes.size() == size) { return; }
        reader_.refuse_at(std::min(size, file.bytes.size()),
                          fmt::format("the file has {} bytes, and the game's has {}; extended tables are not read",
                                      file.bytes.size(), size));
    }

    std::uint32_t value(std::size_t column, std::size_t width, int row) {
        reader_.seek(column + row * width, "a field");
        if (width == 1) { return reader_.u8("a field"); }
        return width == 2 ? reader_.u16("a field") : reader_.u32("a field");
    }
    std::uint8_t byte(std::size_t column, int row) { return static_cast<std::uint8_t>(value(column, 1, row)); }
    int id(std::size_t column, std::size_t width, int row, int count, std::string_view what) {
        const std::uint32_t found = value(column, width, row);
        if (found < static_cast<std::uint32_t>(count)) { return static_cast<int>(found); }
        reader_.refuse_at(column + row * width, fmt::format("names {} {}, and there are {}", what, found, count));
        return 0;
    }

    template <class Read>
    auto rows(int count, Read read) -> Result<std::vector<decltype(read(0))>> {
        std::vector<decltype(read(0))> all;
        all.reserve(count);
        for (int row = 0; row < count; ++row) { all.push_back(read(row)); }
        if (reader_.error()) { return fail(*reader_.error()); }
        return all;
    }

private:
    ByteReader reader_;
};

} // namespace

Result<std::vector<UnitRow>> parse_units_dat(const File& file) {
    Columns table(file, 19876);
    return table.rows(unit_count, [&](int row) {
        const int turret = table.id(228, 2, row, unit_count + 1, "unit");
        const std::uint32_t flags = table.value(7032, 4, row);
        return UnitRow{.flingy = table.id(0, 1, row, flingy_count, "flingy"),
                       .turret = turret == unit_count ? std::nullopt : std::optional(turret),
                       .construction_image = table.id(1332, 4, row, image_count, "image"),
                       .building = (flags & 1) != 0,
                       .add_on = (flags & 2) != 0,
                       .worker = (flags & 8) != 0,
                       .invincible = (flags & 0x20000000) != 0};
    });
}

Result<std::vector<int>> parse_flingy_dat(const File& file) {
    Columns table(file, 3135);
    return table.rows(flingy_count, [&](int row) { return table.id(0, 2, row, sprite_count, "sprite"); });
}

Result<std::vector<SpriteRow>> parse_sprites_dat(const File& file) {
    Columns table(file, 3229);
    return table.rows(sprite_count, [&](int row) {
        SpriteRow sprite{table.id(0, 2, row, image_count, "image")};
        if (const int index = row - first_selectable_sprite; index >= 0) {
            sprite.bar_width = table.byte(1034, index);
            sprite.circle = std::min<int>(table.byte(2455, index), circle_count - 1);
            sprite.circle_y = table.byte(2842, index);
        }
        return sprite;
    });
}

Result<std::vector<ImageRow>> parse_images_dat(const File& file) {
    Columns table(file, 37962);
    return table.rows(image_count, [&](int row) {
        const auto word = [&](std::size_t column) { return table.value(column, 4, row); };
        return ImageRow{.grp_name = word(0),
                        .point_names = {word(17982), word(21978), word(25974), word(29970), word(33966), word(13986)},
                        .script = word(9990),
                        .mode = table.byte(7992, row),
                        .fire_color = table.byte(8991, row),
                        .turns = table.byte(3996, row) != 0,
                        .clickable = table.byte(4995, row) != 0,
                        .plays_all = table.byte(5994, row) != 0,
                        .shows_when_cloaked = table.byte(6993, row) != 0};
    });
}

Result<std::vector<int>> parse_images_rel(const File& file) {
    Columns table(file, std::size_t{image_count} * 8);
    return table.rows(image_count, [&](int row) {
        return table.value(0, 4, 2 * row) == takes_other_art ? table.id(4, 4, 2 * row, image_count, "image") : row;
    });
}

Result<std::vector<std::string>> parse_tbl(const File& file) {
    constexpr std::size_t longest_name = 2048;
    ByteReader reader(file);
    std::vector<std::string> names(reader.u16("the count of names"));
    for (std::size_t i = 0; i < names.size(); ++i) {
        reader.seek(2 + 2 * i, "the table of names");
        reader.seek(reader.u16("the table of names"), "a name");
        if (reader.error()) { break; }
        const std::string_view rest = as_text(file.bytes).substr(reader.offset(), longest_name);
        names[i] = rest.substr(0, rest.find('\0'));
    }
    if (reader.error()) { return fail(*reader.error()); }
    return names;
}

MapPoint AttachPoints::at(std::size_t frame, std::size_t point) const {
    if (frame >= frames.size() || point >= per_frame) { return {}; }
    return {static_cast<std::int8_t>(frames[frame][2 * point]), static_cast<std::int8_t>(frames[frame][2 * point + 1])};
}

Result<AttachPoints> parse_attach_points(const File& file) {
    ByteReader reader(file);
    const std::size_t frame_count = reader.u32("the frame count");
    AttachPoints points{reader.u32("the count of points")};
    const Bytes offsets = reader.take(4 * frame_count, "the frame table");
    for (std::size_t at = 0; at < offsets.size(); at += 4) {
        reader.seek(load_u32(&offsets[at]), "a frame's points");
        points.frames.push_back(reader.take(2 * points.per_frame, "a frame's points"));
    }
    if (reader.error()) { return fail(*reader.error()); }
    return points;
}

} // namespace craterline::starcraft
