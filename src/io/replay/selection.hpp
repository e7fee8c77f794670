#pragma once

#include <array>
#include <optional>

#include "formats/starcraft/replay_commands.hpp"

namespace craterline::replays {

using Tag = std::uint32_t; // names a unit, and says nothing of its type or place

// What one player has selected, which a command acts on without naming it. Dead units stay in.
class Selection {
public:
    void follow(const ReplayCommand& command);
    std::optional<Tag> only() const { return tags_.size() == 1 ? std::optional(tags_.front()) : std::nullopt; }

private:
    void use_hotkey(int use, int group);

    std::vector<Tag> tags_;
    std::array<std::vector<Tag>, 10> groups_;
};

} // namespace craterline::replays
