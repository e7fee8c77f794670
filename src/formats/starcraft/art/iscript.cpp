#include "formats/starcraft/art/iscript.hpp"

#include <fmt/core.h>

#include "formats/byte_reader.hpp"

namespace craterline::starcraft {
namespace {

constexpr std::uint16_t end_of_table = 0xFFFF;

// By operation: b is a byte, s a signed one, w a word, and L a count and that many words.
constexpr std::array<std::string_view, 0x45> parameters{
    "w", "w",   "s",   "s",  "ss", "b",   "bb",  "w",  "wss", "wss", "w", "w", "",    "wbb", "wbb", "wss", "wss", "wss",
    "w", "wss", "wss", "wb", "",   "b",   "w",   "L",  "ww",  "",    "L", "",  "bw",  "b",   "b",   "",    "b",   "b",
    "b", "b",   "",    "",   "b",  "b",   "",    "b",  "b",   "",    "",  "",  "",    "b",   "",    "",    "b",   "w",
    "",  "w",   "b",   "w",  "ww", "www", "www", "ss", "",    "w",   "w", "b", "wss", "",    ""};

} // namespace

Result<Iscript> Iscript::parse(File file) {
    Iscript scripts;
    ByteReader table(file);
    ByteReader header(file);
    table.seek(table.u16("the table's offset"), "the table of scripts");
    for (std::uint16_t id = 0; (id = table.u16("the table of scripts")) != end_of_table && !table.error();) {
        const std::size_t at = table.u16("the table of scripts");
        header.seek(at, "a script");
        if (as_text(header.take(4, "a script")) != "SCPE") {
            header.refuse_at(at, fmt::format("script {} does not begin with SCPE", id));
        }
        const std::size_t count = (std::size_t{header.u32("a script's type")} + 2) / 2 * 2;
        scripts.slots_[id] = header.take(2 * count, "a script's animations");
    }
    if (table.error()) { return fail(*table.error()); }
    if (header.error()) { return fail(*header.error()); }
    scripts.file_ = std::move(file);
    return scripts;
}

int Iscript::address_of(std::uint32_t script, Animation animation) const {
    const auto found = slots_.find(script);
    const std::size_t at = 2 * static_cast<std::size_t>(animation);
    return found == slots_.end() || at >= found->second.size() ? 0 : load_u16(&found->second[at]);
}

Result<Instruction> Iscript::instruction_at(int address) const {
    const Bytes code = file_.bytes;
    const auto refuse = [&](std::string cause) { return fail(error_at_byte(file_.name, address, std::move(cause))); };
    auto at = static_cast<std::size_t>(address);
    if (at >= code.size()) { return refuse("a script runs past the end of the file"); }
    const std::uint8_t number = code[at++];
    if (number >= parameters.size()) { return refuse(fmt::format("{:#04x} is not an operation", number)); }

    Instruction instruction{static_cast<Operation>(number)};
    for (std::size_t index = 0; const char kind : parameters[number]) {
        const std::size_t width = kind == 'w' ? 2 : 1;
        if (at + width > code.size()) { return refuse("an instruction runs past the end of the file"); }
        const int value = kind == 'w' ? load_u16(&code[at]) : code[at];
        instruction.values[index++] = kind == 's' ? static_cast<std::int8_t>(value) : value;
        at += kind == 'L' ? 1 + 2 * value : width;
    }
    instruction.next = static_cast<int>(at);
    return instruction;
}

} // namespace craterline::starcraft
