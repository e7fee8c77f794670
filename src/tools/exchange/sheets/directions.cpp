#include "tools/exchange/sheets/directions.hpp"

#include <array>
#include <bit>

#include "tools/exchange/sheets/sprite_sheet.hpp"

namespace craterline::sheets {
namespace {

constexpr int turn = 32;

int angle_between(int a, int b) { return std::min(std::abs(a - b), turn - std::abs(a - b)); }

int heading_in(const TomlValue& value) {
    const std::optional<int> heading = heading_named(words_of(value.text()));
    if (!heading) { value.refuse(R"(must name points of the compass, such as "n", "se" or "wsw")"); }
    return heading.value_or(0);
}

} // namespace

std::optional<int> heading_named(std::string_view words) {
    constexpr std::array<std::pair<std::string_view, char>, 8> long_names{{{"north", 'n'},
                                                                           {"east", 'e'},
                                                                           {"south", 's'},
                                                                           {"west", 'w'},
                                                                           {"up", 'n'},
                                                                           {"right", 'e'},
                                                                           {"down", 's'},
                                                                           {"left", 'w'}}};
    constexpr std::array<std::string_view, 16> points{"n", "nne", "ne", "ene", "e", "ese", "se", "sse",
                                                      "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"};
    std::string letters(words);
    std::erase(letters, ' ');
    for (const auto& [name, letter] : long_names) {
        if (const std::size_t at = letters.find(name); at != std::string::npos) {
            letters.replace(at, name.size(), 1, letter);
        }
    }
    const auto found = std::ranges::find(points, letters);
    return found == points.end() ? std::nullopt : std::optional(2 * static_cast<int>(found - points.begin()));
}

std::vector<int> read_headings(const TomlValue& directions, const TomlValue& start, const TomlValue& clockwise,
                               const TomlValue& mirror) {
    std::vector<int> headings;
    if (directions.is_list()) {
        for (const TomlValue& item : directions.items()) {
            const int heading = heading_in(item);
            if (std::ranges::count(headings, heading) != 0) { item.refuse("names one direction twice"); }
            if (item.error()) { break; }
            headings.push_back(heading);
        }
        return headings;
    }
    const int count = directions.integer(1, turn, 1);
    if (count == 2 || !std::has_single_bit(static_cast<unsigned>(count))) {
        directions.refuse("must be 1, 4, 8, 16 or 32, counting those that are mirrored, or a list of names");
    }
    if (count == 1) { return headings; }
    const int first = start.present() ? heading_in(start) : 0;
    const int step = (clockwise.flag(true) ? turn : -turn) / count;
    if (mirror.flag(false) && first % (turn / 2) != 0) { start.refuse(R"(must be "n" or "s" in a mirrored sheet)"); }
    headings.resize(mirror.flag(false) ? count / 2 + 1 : count);
    for (int i = 0; int& heading : headings) { heading = (first + turn + step * i++) % turn; }
    return headings;
}

std::vector<Facing> facings_from(const std::vector<int>& headings) {
    if (headings.empty()) { return {Facing()}; }
    std::vector<int> shown = headings;
    for (const int heading : headings) { shown.push_back((turn - heading) % turn); }
    const auto is_even = [&](int apart) {
        for (int heading = 0; heading < turn; ++heading) {
            if ((heading % apart == 0) != (std::ranges::count(shown, heading) != 0)) { return false; }
        }
        return true;
    };
    // An uneven set, such as the diagonals alone, needs all 32 to change at the right headings.
    int apart = turn / 4;
    while (apart > 1 && !is_even(apart)) { apart /= 2; }
    std::vector<Facing> facings;
    for (int heading = 0; heading < turn; heading += apart) {
        const std::size_t nearest =
            std::ranges::min_element(shown, {}, [&](int other) { return angle_between(heading, other); }) -
            shown.begin();
        facings.push_back({nearest % headings.size(), nearest >= headings.size()});
    }
    return facings;
}

} // namespace craterline::sheets
