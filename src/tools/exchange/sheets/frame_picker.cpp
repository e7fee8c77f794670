#include "tools/exchange/sheets/frame_picker.hpp"

#include <numeric>

#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/exchange/sheets/directions.hpp"

namespace craterline::sheets {
namespace {

enum class Order : std::uint8_t { rows, columns, by_direction, by_step };
constexpr std::array<std::string_view, 4> order_names{"rows", "columns", "by_direction", "by_step"};

struct DirectedName {
    std::string stem;
    std::optional<int> heading;
};

// A direction is the last word, or the last two, as in `walk north east`.
DirectedName directed(const std::string& name) {
    const std::string spaced = ' ' + name;
    const std::size_t last = spaced.rfind(' ');
    for (const std::size_t at : {last == 0 ? last : spaced.rfind(' ', last - 1), last}) {
        if (const std::optional<int> heading = heading_named(spaced.substr(at))) {
            return {spaced.substr(0, at), heading};
        }
    }
    return {spaced, std::nullopt};
}

int first_frame(const TomlValue& first, const SpriteSheet& sheet, int count) {
    if (!first.is_list() || sheet.columns == 0) { return first.integer(0, count - 1, 0); }
    first.numbers(2, 0, most_frames);
    if (first.error()) { return 0; }
    const std::vector<TomlValue> place = first.items();
    return place[0].integer(0, sheet.columns - 1) + place[1].integer(0, count / sheet.columns - 1) * sheet.columns;
}

// Deals a list of frames out to `directions` directions.
std::vector<std::vector<std::size_t>> deal(const SpriteSheet& sheet, const std::vector<std::size_t>& list,
                                           int directions, const TomlValue& clip, Order order) {
    const int count = static_cast<int>(list.size());
    const int first = first_frame(clip["first"], sheet, count);
    const bool is_table = order == Order::rows || order == Order::columns;
    int room = (count - first) / directions; // for steps
    if (is_table) {
        const int across = sheet.columns - first % sheet.columns;
        const int down = (count / sheet.columns) - (first / sheet.columns);
        const bool has_directions = directions <= (order == Order::rows ? down : across);
        room = has_directions ? std::array{across, down}[static_cast<std::size_t>(order)] : 0;
    }
    int steps = clip["steps"].integer(1, most_steps, std::max(room, 1));
    if (steps > room) {
        clip.refuse(fmt::format("needs {} directions of {} steps, in the order \"{}\", and runs off the end of {}",
                                directions, steps, order_names[static_cast<std::size_t>(order)], sheet.file));
    } else if (sheet.columns == 0 && !clip["steps"].present() && (count - first) % directions != 0) {
        clip.refuse(fmt::format("has {} frames, which {} directions cannot share", count - first, directions));
    }
    if (clip.error()) { return {}; }

    const int to_next_direction = std::array{sheet.columns, 1, steps, 1}[static_cast<std::size_t>(order)];
    const int to_next_step = std::array{1, sheet.columns, 1, directions}[static_cast<std::size_t>(order)];
    const auto frame_at = [&](int direction, int step) {
        return list[first + direction * to_next_direction + step * to_next_step];
    };
    const auto is_blank = [&](int step) {
        for (int direction = 0; direction < directions; ++direction) {
            if (!sheet.is_blank(frame_at(direction, step))) { return false; }
        }
        return true;
    };
    // A grid is as wide as its longest clip.
    while (sheet.columns > 0 && !clip["steps"].present() && steps > 1 && is_blank(steps - 1)) { --steps; }
    if (steps > most_steps) { clip.refuse(fmt::format("has {} steps; the limit is {}", steps, most_steps)); }
    std::vector<std::vector<std::size_t>> frames(directions);
    for (int direction = 0; direction < directions; ++direction) {
        for (int step = 0; step < steps; ++step) { frames[direction].push_back(frame_at(direction, step)); }
    }
    return frames;
}

Picked pick_directed(const SpriteSheet& sheet, const std::vector<const Run*>& runs, const TomlValue& clip) {
    Picked picked{{}, {}, runs[0]};
    for (const Run* run : runs) {
        const DirectedName name = directed(run->name);
        const bool is_sibling = name.heading && directed(runs[0]->name).heading &&
                                name.stem == directed(runs[0]->name).stem &&
                                std::ranges::count(picked.headings, *name.heading) == 0;
        if (!is_sibling) {
            clip.refuse(fmt::format(R"(could be "{}" or "{}" in {}; give it a "tag" that fits only one)",
                                    excerpt(runs[0]->name), excerpt((run == runs[0] ? runs[1] : run)->name),
                                    sheet.file));
        }
        const auto frames = deal(sheet, run->frames, 1, clip, Order::by_direction);
        if (clip.error()) { return {}; }
        picked.headings.push_back(*name.heading);
        picked.frames.push_back(frames[0]);
        if (frames[0].size() != picked.frames[0].size()) {
            clip.refuse(fmt::format(R"(has {} frames in "{}" and {} in "{}"; every direction needs as many)",
                                    picked.frames[0].size(), excerpt(runs[0]->name), frames[0].size(),
                                    excerpt(run->name)));
        }
    }
    return picked;
}

} // namespace

std::vector<const Run*> runs_named(const SpriteSheet& sheet, const std::string& words) {
    std::vector<const Run*> whole;
    std::vector<const Run*> endings;
    const std::string wanted = ' ' + words;
    for (const Run& run : sheet.runs) {
        const std::string stem = directed(run.name).stem;
        if (stem == wanted || run.name == words) { whole.push_back(&run); }
        if (stem.ends_with(wanted)) { endings.push_back(&run); }
    }
    return whole.empty() ? endings : whole;
}

Picked pick_frames(const SpriteSheet& sheet, const std::vector<const Run*>& runs, const std::vector<int>& headings,
                   const TomlValue& clip, const TomlValue& order) {
    if (runs.size() > 1 || (runs.size() == 1 && directed(runs[0]->name).heading)) {
        return pick_directed(sheet, runs, clip);
    }
    const bool is_one_strip = headings.empty() && !clip["first"].present() && clip["sheet"].present();
    const Order usual = sheet.columns == 0 || is_one_strip ? Order::by_direction : Order::rows;
    const auto chosen = static_cast<Order>(order.choice(order_names, static_cast<std::size_t>(usual)));
    if (sheet.columns == 0 && (chosen == Order::rows || chosen == Order::columns)) {
        order.refuse(R"(must be "by_direction" or "by_step", as a JSON sheet has no rows)");
    }
    if (clip.error()) { return {}; }
    std::vector<std::size_t> all(sheet.frames.size());
    std::iota(all.begin(), all.end(), 0);
    const Run* run = runs.empty() ? nullptr : runs[0];
    const int directions = std::max(static_cast<int>(headings.size()), 1);
    return {headings, deal(sheet, run ? run->frames : all, directions, clip, chosen), run};
}

} // namespace craterline::sheets
