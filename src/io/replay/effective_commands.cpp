#include "io/replay/effective_commands.hpp"

#include <array>

#include "io/replay/order_tables.hpp"

namespace craterline::replays {
namespace {

using History = std::vector<const ReplayCommand*>; // of one player, up to the command before

constexpr int landing = 256; // counts as an opcode of its own

bool is_one_of(int value, std::initializer_list<int> values) { return std::ranges::count(values, value) != 0; }
int kind_of(const ReplayCommand& command) {
    return command.opcode == build_or_land && byte_of(command, 0) == lands ? landing : command.opcode;
}
bool recalls(const ReplayCommand& command) { return command.opcode == hotkey && byte_of(command, 0) == recalls_group; }
bool selects(const ReplayCommand& command) {
    return recalls(command) || is_one_of(command.opcode, {select_units, select_more, select_fewer, wide_select_units,
                                                          wide_select_more, wide_select_fewer});
}
bool are_alike(const ReplayCommand& a, const ReplayCommand& b) {
    return a.opcode == b.opcode && std::ranges::equal(a.payload, b.payload);
}

bool floods_a_queue(const ReplayCommand& command, const History& earlier) {
    constexpr int window = 25;
    constexpr int room = 5;
    constexpr std::size_t furthest = 4096; // more than any hand gives in that time
    if (!is_one_of(command.opcode, {train, cancel_training, train_fighter})) { return false; }
    int alike = 0;
    for (std::size_t back = 1; back <= std::min(earlier.size(), furthest) && alike < room; ++back) {
        const ReplayCommand& other = *earlier[earlier.size() - back];
        if (command.frame - other.frame > window || selects(other)) { break; }
        alike += other.opcode == command.opcode ? 1 : 0;
    }
    return alike == room;
}

bool cancels(const ReplayCommand& command, const ReplayCommand& previous) {
    switch (command.opcode) {
        case cancel_training: return is_one_of(previous.opcode, {train, train_fighter});
        case cancel_morph: return is_one_of(previous.opcode, {morph_unit, morph_building});
        case cancel_research: return previous.opcode == research;
        case cancel_upgrade: return previous.opcode == upgrade;
        default: return false;
    }
}

// Both are of one kind.
bool repeats(const ReplayCommand& command, const ReplayCommand& previous) {
    const bool is_quick = command.frame - previous.frame <= 10;
    switch (kind_of(command)) {
        case stop:
        case hold:
        case landing: return is_quick;
        case aimed_order:
        case wide_aimed_order:
            return is_quick && order_of_aimed(command) == order_of_aimed(previous) &&
                   is_one_of(order_of_aimed(command),
                             {1, 6, 7, 8, 9, 10, 11, 14, 39, 40, 52, 53, 57, 59, 62, 107, 108, 178});
        case build_or_land: return byte_of(command, 0) != probe_builds;
        case hotkey: return !recalls(command) && are_alike(command, previous);
        default:
            return is_one_of(command.opcode, {cancel_building, cancel_morph, morph_unit, merge_archon, cancel_nuke,
                                              lift_off, cancel_research, upgrade, cancel_upgrade, cancel_add_on,
                                              morph_building, merge_dark_archon});
    }
}

// A second recall of one group centres the screen on it, and so is spared.
bool reselects(const ReplayCommand& command, const History& earlier) {
    constexpr int quick = 8;
    const ReplayCommand& previous = *earlier.back();
    const bool replaces = recalls(command) || is_one_of(command.opcode, {select_units, wide_select_units});
    if (!replaces || !selects(previous) || command.frame - previous.frame > quick) { return false; }
    if (!recalls(command) || !are_alike(command, previous)) { return true; }
    const ReplayCommand* const first = earlier.size() < 2 ? nullptr : earlier[earlier.size() - 2];
    return first != nullptr && are_alike(command, *first) && previous.frame - first->frame <= quick;
}

bool is_effective(const ReplayCommand& command, const History& earlier) {
    if (earlier.empty()) { return true; }
    const ReplayCommand& previous = *earlier.back();
    const bool cancels_quickly = command.frame - previous.frame <= 20 && cancels(command, previous);
    const bool is_a_repeat = kind_of(command) == kind_of(previous) && repeats(command, previous);
    return !cancels_quickly && !is_a_repeat && !floods_a_queue(command, earlier) && !reselects(command, earlier);
}

} // namespace

int byte_of(const ReplayCommand& command, std::size_t at) {
    return at < command.payload.size() ? command.payload[at] : -1;
}

int order_of_aimed(const ReplayCommand& command) { return byte_of(command, command.opcode == aimed_order ? 8 : 10); }

std::vector<bool> effective_commands(std::span<const ReplayCommand> commands) {
    std::array<History, 256> histories;
    std::vector<bool> effective;
    effective.reserve(commands.size());
    for (const ReplayCommand& command : commands) {
        effective.push_back(is_effective(command, histories[command.player_id]));
        histories[command.player_id].push_back(&command);
    }
    return effective;
}

} // namespace craterline::replays
