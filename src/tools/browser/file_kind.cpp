#include "tools/browser/file_kind.hpp"

#include <array>

#include "base/text.hpp"
#include "client/model_stage.hpp"
#include "formats/generals/big.hpp"
#include "formats/generals/layout.hpp"
#include "formats/generals/string_table.hpp"
#include "formats/text/unicode_text.hpp"
#include "io/maps/starcraft_map.hpp"
#include "io/maps/tiled/tiled_map.hpp"
#include "io/recording/blocks.hpp"

namespace craterline::browse {
namespace {

struct Traits {
    std::string_view name;
    std::uint32_t color;
    std::string_view extensions;
};
constexpr std::array<Traits, 12> traits{{
    {"Folder", 0xE0B050, ""},
    {"Archive", 0xB07840, ".big"},
    {"Art", 0xE0604C, ".anim .grp .vr4 .vx4 .vx4ex .zst"},
    {"Model", 0xE08838, ".glb .gltf"},
    {"Texture", 0xD868B0, ".dds .tga .png .material .planes"},
    {"Map", 0x50A858, ".scx .scm .chk .tmx .tmj"},
    {"Replay", 0x30A8A0, ".rep"},
    {"Game", 0x30A8D8, ".crec .jsonl"},
    {"Layout", 0x5078E0, ".wnd"},
    {"Strings", 0x9068D8, ".csf .str .tbl"},
    {"Text", 0x8894A4, ".ini .toml .txt .md .json .csv .xml .tsx .tsj .tx .tj"},
    {"Data", 0xB8BCC4, ""},
}};

} // namespace

FileKind kind_by_name(std::string_view name) {
    const std::string extension = folded(name.substr(std::min(name.rfind('.'), name.size())));
    for (std::size_t kind = 0; kind < traits.size(); ++kind) {
        for (std::string_view rest = traits[kind].extensions; !rest.empty();) {
            if (take_word(rest, " ") == extension) { return static_cast<FileKind>(kind); }
        }
    }
    return FileKind::other;
}

FileKind kind_of(const File& file) {
    const std::string_view content = as_text(file.bytes);
    const FileKind named = kind_by_name(file.name);
    if (!looks_like_text(file.bytes)) {
        if (generals::is_big(file.bytes)) { return FileKind::archive; }
        if (generals::is_csf(file.bytes)) { return FileKind::strings; }
        if (content.starts_with("ANIM")) { return FileKind::art; }
        if (content.starts_with("DDS ") || content.starts_with("\x89PNG")) { return FileKind::texture; }
        if (content.starts_with(recording::signature)) { return FileKind::game; }
        if (has_replay_signature(file.bytes)) { return FileKind::replay; }
    }
    if (is_model(file)) { return FileKind::model; }
    if (named != FileKind::other && named != FileKind::text) { return named; }
    if (generals::is_layout(file)) { return FileKind::layout; }
    if (looks_like_text(file.bytes)) { return is_tiled_map(file) ? FileKind::map : FileKind::text; }
    // A map may start anywhere in its file, and searching a huge one would hold everything up.
    const File start{file.name, file.bytes.first(std::min<std::size_t>(file.bytes.size(), 4 << 20))};
    return recognise_starcraft_file(start) ? FileKind::map : FileKind::other;
}

bool looks_like_text(Bytes bytes) {
    const std::string_view start = as_text(bytes).substr(0, 4096);
    const auto is_binary = [](unsigned char c) { return c < '\t' || (c > '\r' && c < 0x1A); };
    return is_utf16(start) || std::ranges::none_of(start, is_binary);
}

std::string_view name_of(FileKind kind) { return traits[static_cast<std::size_t>(kind)].name; }
Pixel color_of(FileKind kind) { return opaque(traits[static_cast<std::size_t>(kind)].color); }

} // namespace craterline::browse
