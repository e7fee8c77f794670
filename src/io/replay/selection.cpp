#include "io/replay/selection.hpp"

#include "formats/byte_reader.hpp"
#include "io/replay/effective_commands.hpp"
#include "io/replay/order_tables.hpp"

namespace craterline::replays {
namespace {

void add_tag(std::vector<Tag>& tags, Tag tag) {
    constexpr std::size_t most = 255;
    if (tags.size() < most && std::ranges::count(tags, tag) == 0) { tags.push_back(tag); }
}

} // namespace

void Selection::use_hotkey(int use, int group) {
    if (group < 0 || group >= std::ssize(groups_)) { return; }
    std::vector<Tag>& kept = groups_[group];
    if (use == assigns_group) {
        kept = tags_;
    } else if (use != recalls_group) {
        for (const Tag tag : tags_) { add_tag(kept, tag); }
    } else if (!kept.empty()) {
        tags_ = kept;
    }
}

void Selection::follow(const ReplayCommand& command) {
    if (command.opcode == hotkey) { return use_hotkey(byte_of(command, 0), byte_of(command, 1)); }
    const bool is_wide = command.opcode >= wide_select_units;
    const int kind = command.opcode - (is_wide ? wide_select_units - select_units : 0);
    if (kind < select_units || kind > select_fewer) { return; }
    if (kind == select_units) { tags_.clear(); }
    const std::size_t width = is_wide ? 4 : 2;
    for (std::size_t at = 1; at + width <= command.payload.size(); at += width) {
        const Tag tag = is_wide ? load_u32(&command.payload[at]) : load_u16(&command.payload[at]);
        if (kind == select_fewer) {
            std::erase(tags_, tag);
        } else {
            add_tag(tags_, tag);
        }
    }
}

} // namespace craterline::replays
