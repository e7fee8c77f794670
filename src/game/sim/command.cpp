#include "game/sim/archive.hpp"

namespace craterline::sim {

ByteBuffer encode(const Command& command) { return archived(command); }

std::optional<Command> decode_command(Bytes bytes) {
    std::optional<Command> command = unarchived<Command>(bytes);
    return command && command->kind <= Command::Kind::bomb ? command : std::nullopt;
}

} // namespace craterline::sim
