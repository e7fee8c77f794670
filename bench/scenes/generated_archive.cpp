#include "scenes/generated_archive.hpp"

namespace craterline::scenes {

ByteBuffer big_of(const std::vector<std::pair<std::string, std::string>>& members) {
    std::string out("BIGF\0\0\0\0", 8);
    const auto big_endian = [&](std::size_t value) {
        for (const int shift : {24, 16, 8, 0}) { out += static_cast<char>(value >> shift); }
    };
    std::size_t at = 16;
    for (const auto& member : members) { at += 9 + member.first.size(); }
    big_endian(members.size());
    big_endian(at);
    for (const auto& member : members) {
        big_endian(at);
        big_endian(member.second.size());
        out += member.first + '\0';
        at += member.second.size();
    }
    for (const auto& member : members) { out += member.second; }
    return {out.begin(), out.end()};
}

} // namespace craterline::scenes
