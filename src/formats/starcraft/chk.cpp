#include "formats/starcraft/chk.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/starcraft/code_page.hpp"

namespace craterline {
namespace {

constexpr std::size_t section_header_bytes = 8;
constexpr std::size_t unit_bytes = 36;
constexpr std::size_t sprite_bytes = 10;
constexpr std::size_t colored_players = 8;

struct Section {
    std::size_t offset = 0; // of its header
    std::string_view tag;
    std::size_t stated_size = 0;
    Bytes data; // shorter than stated where the file ends
};

// In the order that the game reads them, for as long as `visit` returns true.
template <class Visit>
void for_each_section(Bytes bytes, Visit visit) {
    std::vector<bool> seen(bytes.size());
    for (std::size_t at = 0; at + section_header_bytes <= bytes.size() && !seen[at];) {
        seen[at] = true;
        const std::int64_t size = static_cast<std::int32_t>(load_u32(&bytes[at + 4]));
        const std::size_t start = at + section_header_bytes;
        if (size < 0) {
            const auto back = static_cast<std::size_t>(-size);
            at = back <= start ? start - back : start;
            continue;
        }
        const auto stated = static_cast<std::size_t>(size);
        const Bytes data = bytes.subspan(start, std::min(stated, bytes.size() - start));
        if (!visit(Section{at, as_text(bytes.subspan(at, 4)), stated, data})) { return; }
        at = start + data.size();
    }
}

// What is left of each kind of section once its repeats are merged.
struct Sections {
    Bytes version, dimensions, era, properties, color_ids, custom_colors;
    std::optional<ByteBuffer> tiles, strings, wide_strings;
    ByteBuffer units, sprites;
    std::size_t overlaid_bytes = 0;

    void add(const Section& section) {
        const auto& [offset, tag, stated_size, data] = section;
        if (tag == "VER ") { replace(version, data, 2); }
        if (tag == "DIM ") { replace(dimensions, data, 4); }
        if (tag == "ERA ") { replace(era, data, 2); }
        if (tag == "SPRP") { replace(properties, data, 4); }
        if (tag == "COLR") { replace(color_ids, data, colored_players); }
        if (tag == "CRGB") { replace(custom_colors, data, colored_players * 4); }
        if (tag == "MTXM") { overlay(tiles, data); }
        if (tag == "STR ") { overlay(strings, data); }
        if (tag == "STRx") { overlay(wide_strings, data); }
        if (tag == "UNIT") { append(units, data, unit_bytes); }
        if (tag == "THG2") { append(sprites, data, sprite_bytes); }
    }

    // Backward jumps let a small file present the same bytes as any number of sections.
    std::optional<std::string> excess() const {
        if (units.size() / unit_bytes + sprites.size() / sprite_bytes > limits::units) {
            return fmt::format("the map places more than {} units and sprites", limits::units);
        }
        if (overlaid_bytes > limits::unpacked_map_bytes) {
            return fmt::format("repeated sections add up to more than {} bytes", limits::unpacked_map_bytes);
        }
        return std::nullopt;
    }

private:
    static void replace(Bytes& kept, Bytes data, std::size_t size) {
        if (data.size() >= size) { kept = data.first(size); }
    }
    static void append(ByteBuffer& kept, Bytes data, std::size_t record_bytes) {
        const std::size_t records = std::min(data.size() / record_bytes, limits::units + 1);
        kept.insert(kept.end(), data.data(), data.data() + records * record_bytes);
    }
    void overlay(std::optional<ByteBuffer>& kept, Bytes data) {
        if (!kept) { kept.emplace(); }
        kept->resize(std::max(kept->size(), data.size()));
        std::ranges::copy(data, kept->begin());
        overlaid_bytes += data.size();
    }
};

Result<Sections> merge_sections(const File& file) {
    if (file.bytes.size() > limits::unpacked_map_bytes) {
        return fail(error_at_byte(
            file.name, limits::unpacked_map_bytes,
            fmt::format("the map is longer than the limit of {} MiB", limits::unpacked_map_bytes / limits::mebibyte)));
    }
    Sections sections;
    std::optional<Error> error;
    for_each_section(file.bytes, [&](const Section& section) {
        sections.add(section);
        if (const auto excess = sections.excess()) { error = error_at_byte(file.name, section.offset, *excess); }
        return !error;
    });
    if (error) { return fail(*error); }
    const auto lacking = [&](std::string_view what) {
        return fail(error_at_byte(file.name, file.bytes.size(), fmt::format("the map ends without its {}", what)));
    };
    if (sections.dimensions.empty()) { return lacking("size (section DIM)"); }
    if (sections.era.empty()) { return lacking("tileset (section ERA)"); }
    if (!sections.tiles) { return lacking("tiles (section MTXM)"); }
    return sections;
}

ChkUnit read_unit(const std::uint8_t* record) {
    const unsigned state = load_u16(record + 26) & load_u16(record + 12);
    const bool has_health = (load_u16(record + 14) & 2) != 0;
    return {.type = load_u16(record + 8),
            .owner = record[16],
            .at = {load_u16(record + 4), load_u16(record + 6)},
            .health_percent = has_health ? record[17] : 100,
            .cloaked = (state & 1) != 0,
            .burrowed = (state & 2) != 0,
            .lifted = (state & 4) != 0,
            .hallucination = (state & 8) != 0};
}

ChkSprite read_sprite(const std::uint8_t* record) {
    return {.id = load_u16(record),
            .owner = record[6],
            .at = {load_u16(record + 2), load_u16(record + 4)},
            .is_unit = (load_u16(record + 8) & 0x1000) == 0};
}

// The table's count is often false, so only its size bounds a read. Empty for an id that leads nowhere.
std::string_view string_of(const Sections& sections, std::size_t id) {
    const bool wide = sections.wide_strings.has_value();
    const std::optional<ByteBuffer>& table = wide ? sections.wide_strings : sections.strings;
    const std::size_t word = wide ? 4 : 2;
    if (!table || id == 0 || (id + 1) * word > table->size()) { return {}; }
    const std::size_t offset = wide ? load_u32(&(*table)[id * word]) : load_u16(&(*table)[id * word]);
    return before_nul(as_text(*table).substr(std::min(offset, table->size())));
}

// Each once. Protectors point many ids at one string, or into the middle of one.
std::vector<std::string_view> strings_of(const Sections& sections, std::string_view name) {
    const std::optional<ByteBuffer>& table = sections.wide_strings ? sections.wide_strings : sections.strings;
    std::vector<std::string_view> strings{name};
    std::set<const char*> ends{name.data() + name.size()};
    constexpr std::size_t most_ids = 4'096;
    const std::size_t count =
        table && table->size() >= 2 ? std::min<std::size_t>(load_u16(table->data()), most_ids) : 0;
    for (std::size_t id = 1, bytes = 0; id <= count && bytes < limits::mebibyte; ++id) {
        const std::string_view text = string_of(sections, id);
        bytes += text.size();
        if (!text.empty() && ends.insert(text.data() + text.size()).second) { strings.push_back(text); }
    }
    return strings;
}

ColorChoices read_colors(const Sections& sections, int version) {
    ColorChoices colors;
    std::ranges::transform(sections.color_ids, colors.begin(), starcraft_color);
    constexpr int first_with_custom_colors = 206;
    if (version < first_with_custom_colors || sections.custom_colors.empty()) { return colors; }
    for (std::size_t player = 0; player < colored_players; ++player) {
        const Bytes rgb = sections.custom_colors.subspan(player * 3, 3);
        const unsigned mode = sections.custom_colors[colored_players * 3 + player]; // 0 and 1 leave it to the lobby
        if (mode == 2) { colors[player] = rgba(rgb[0], rgb[1], rgb[2]); }
        if (mode == 3) { colors[player] = starcraft_color(rgb[2]); }
    }
    return colors;
}

} // namespace

bool has_chk_section(Bytes bytes) {
    constexpr std::array<std::string_view, 9> tags{"TYPE", "VER ", "IVER", "IVE2", "VCOD",
                                                   "OWNR", "ERA ", "DIM ", "MTXM"};
    if (bytes.size() > limits::unpacked_map_bytes) { return false; }
    bool found = false;
    for_each_section(bytes, [&](const Section& section) {
        // Four characters of text, read as a size, are far over this.
        found = section.stated_size <= limits::mebibyte && std::ranges::find(tags, section.tag) != tags.end();
        return !found;
    });
    return found;
}

Result<Chk> parse_chk(const File& file) {
    CRL_TRY(auto sections, merge_sections(file));
    const Size size{load_u16(sections.dimensions.data()), load_u16(&sections.dimensions[2])};
    if (size.area() == 0 || std::max(size.width, size.height) > limits::map_side_tiles) {
        return fail(error_at_byte(file.name, sections.dimensions.data() - file.bytes.data(),
                                  fmt::format("the map is {}x{} tiles; a side must be 1 to {}", size.width, size.height,
                                              limits::map_side_tiles)));
    }
    Chk chk{.version = sections.version.empty() ? 0 : load_u16(sections.version.data()),
            .tileset = sections.era[0] & 7,
            .tile_ids = TileGrid<std::uint16_t>(size)};
    ByteBuffer& tiles = *sections.tiles;
    tiles.resize(size.area() * 2);
    for (std::size_t i = 0; i < size.area(); ++i) { chk.tile_ids.values()[i] = load_u16(&tiles[i * 2]); }
    for (std::size_t at = 0; at < sections.units.size(); at += unit_bytes) {
        chk.units.push_back(read_unit(&sections.units[at]));
    }
    for (std::size_t at = 0; at < sections.sprites.size(); at += sprite_bytes) {
        chk.sprites.push_back(read_sprite(&sections.sprites[at]));
    }
    if (!sections.properties.empty()) {
        const std::string_view name = string_of(sections, load_u16(sections.properties.data()));
        chk.stored_name = name;
        chk.code_page = judge_code_page(strings_of(sections, name));
    }
    chk.colors = read_colors(sections, chk.version);
    return chk;
}

} // namespace craterline
