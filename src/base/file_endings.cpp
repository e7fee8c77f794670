#include "base/file_endings.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace craterline {
namespace {

constexpr std::string_view known_endings =
    " .png .jpg .jpeg .gif .bmp .webp .avif .tga .dds .tif .tiff .ppm .ico .svg .pdf .psd .ase .aseprite"
    " .mp4 .webm .mkv .avi .mov .wav .ogg .mp3 .glb .gltf"
    " .json .jsonl .ndjson .xml .toml .yaml .yml .csv .txt .md .html .htm .py .sh .c .cpp .h .hpp .js"
    " .zip .gz .xz .zst .bz2 .7z .tar .npy .npz .pkl .pt"
    " .crec .csave .tmx .tmj .tsx .tsj .tx .scm .scx .chk .rep .mpq .anim .grp .big .gib .wnd .ini .str .csf ";

} // namespace

std::string lower_extension(const std::filesystem::path& path) { return folded(path.extension().string()); }

Result<void> check_ending(const std::filesystem::path& path, std::string_view own, std::string_view what) {
    const std::string ending = lower_extension(path);
    std::error_code ignored;
    if (ending.empty() || ending == own || known_endings.find(' ' + ending + ' ') == std::string_view::npos ||
        std::filesystem::is_directory(path, ignored)) {
        return {};
    }
    return fail(
        error_in(path.string(), fmt::format("the name promises a {} file, and this is {}; {}", ending, what,
                                            own.empty() ? "leave the ending out" : fmt::format("end it in {}", own))));
}

} // namespace craterline
