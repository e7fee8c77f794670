#include "io/maps/tile_kinds.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

namespace craterline {
namespace {

// Removes and gives the text before the next separator.
std::string_view cut_at(char separator, std::string_view& text) {
    const std::string_view head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(head.size() + 1, text.size()));
    return head;
}

class TableParser {
public:
    explicit TableParser(std::string_view tileset) : wanted_(tileset) {}

    void read_line(std::string_view line) {
        rest_ = line.substr(0, line.find_last_not_of("\r ") + 1);
        const std::string_view keyword = word();
        if (keyword == "p") {
            kinds.patterns.push_back({mask(), mask(), mask(), mask(), mask()});
        } else if (keyword == "tileset") {
            start_tileset();
        } else if (keyword == "k" || keyword == "t") {
            if (!inside_) { return; }
            keyword == "k" ? read_kinds() : read_patterns();
        } else if (!keyword.empty() && !keyword.starts_with('#')) {
            refuse("p, tileset, k or t", keyword);
        }
    }

    TileKinds kinds;
    bool found = false;
    std::string fault; // the first one

private:
    void refuse(std::string_view expected, std::string_view got) {
        if (fault.empty()) { fault = fmt::format("expected {}, not \"{}\"", expected, got); }
    }

    std::string_view word() { return cut_at(' ', rest_); }

    std::uint16_t number_below(std::size_t end, int base = 10) {
        const std::string_view digits = word();
        std::uint16_t value = 0;
        const auto [stop, status] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
        if (status == std::errc{} && stop == digits.data() + digits.size() && value < end) { return value; }
        refuse(fmt::format("a number below {}", end), digits);
        return 0;
    }

    std::uint16_t mask() { return number_below(0x10000, 16); }

    std::span<GroupKinds> group_range() {
        const std::size_t first = number_below(tile_groups);
        const std::size_t end = number_below(tile_groups) + 1;
        return std::span(kinds.groups).subspan(first, std::max(first, end) - first);
    }

    CellKind surface(std::string_view name) {
        using Kind = TerrainKind;
        using Detail = TerrainDetail;
        const std::array<std::pair<std::string_view, CellKind>, 11> starcraft_surfaces{{
            {"bridge", {Kind::road, Detail::bridge}},
            {"creep", plain_},
            {"obstacle", {Kind::cliff, Detail::obstacle}},
            {"plating", {Kind::metal, Detail::plating}},
            {"rock", {Kind::rocky}},
            {"ruins", {Kind::sidewalk, Detail::ruins}},
            {"shore", {shore_, Detail::shore}},
            {"structure", {plain_.kind == Kind::metal ? Kind::metal : Kind::cement, Detail::structure}},
            {"tar", {Kind::deep_water, Detail::tar}},
            {"wall", {Kind::cliff, Detail::wall}},
            {"water", {Kind::deep_water}},
        }};
        for (const auto& [known, meaning] : starcraft_surfaces) {
            if (known == name) { return meaning; }
        }
        if (const auto kind = terrain_kind_named(name)) { return {*kind}; }
        refuse("a terrain kind", name);
        return {};
    }

    void start_tileset() {
        inside_ = word() == wanted_;
        if (!inside_) { return; }
        found = true;
        plain_ = surface(word());
        const std::string_view liquid = word();
        shore_ = liquid == "water" ? TerrainKind::shallow_water : surface(liquid).kind;
    }

    void read_kinds() {
        const std::span<GroupKinds> groups = group_range();
        const std::string_view ground_name = word();
        const CellKind ground = surface(ground_name);
        const CellKind blocked = surface(word());
        for (GroupKinds& group : groups) { group = {ground, blocked, ground_name == "creep", group.patterns}; }
    }

    void read_patterns() {
        const std::span<GroupKinds> groups = group_range();
        std::array<std::uint16_t, tile_variants> patterns{};
        for (std::uint16_t& pattern : patterns) { pattern = rest_.empty() ? 0 : number_below(kinds.patterns.size()); }
        for (GroupKinds& group : groups) { group.patterns = patterns; }
    }

    std::string_view wanted_;
    std::string_view rest_; // of the line
    bool inside_ = false;
    CellKind plain_;
    TerrainKind shore_ = TerrainKind::shallow_water;
};

} // namespace

Result<TileKinds> parse_tile_kinds(const File& table, std::string_view tileset) {
    TableParser parser(tileset);
    std::string_view text = as_text(table.bytes);
    for (std::size_t line = 1; !text.empty(); ++line) {
        parser.read_line(cut_at('\n', text));
        if (!parser.fault.empty()) { return fail(error_at_line(table.name, line, parser.fault)); }
    }
    if (!parser.found) { return fail(error_in(table.name, fmt::format("the table has no tileset {}", tileset))); }
    if (parser.kinds.patterns.empty()) { return fail(error_in(table.name, "the table has no patterns")); }
    return std::move(parser.kinds);
}

} // namespace craterline
