#include <cstdio>

#include "bake/effects/bake.hpp"
#include "base/platform/new_file.hpp"
#include "formats/image/png.hpp"
#include "formats/zstd_stream.hpp"

namespace craterline::effects {
namespace {

namespace fs = std::filesystem;

Result<void> run(const fs::path& source_path, const fs::path& folder, const fs::path& sheet_path) {
    CRL_TRY(const File source, os::read_file(source_path));
    CRL_TRY(const Baked baked, bake(source, !sheet_path.empty()));
    for (const File& file : baked.files) {
        CRL_TRY(file.name.ends_with(".anim")
                    ? os::write_file(folder / (file.name + ".zst"), pack_zstd(file.bytes, ZstdEffort::smallest))
                    : os::write_file(folder / file.name, file.bytes));
    }
    if (sheet_path.empty()) { return {}; }
    return os::write_file(sheet_path, encode_png(baked.sheet.view(), PngChannels::rgb));
}

} // namespace
} // namespace craterline::effects

int main(int count, char** arguments) {
    if (count != 3 && count != 4) {
        std::fputs("usage: bake_effect SOURCE.toml FOLDER [SHEET.png]\n", stderr);
        return 2;
    }
    const auto done = craterline::effects::run(arguments[1], arguments[2], count == 4 ? arguments[3] : "");
    if (!done) { std::fprintf(stderr, "%s\n", done.error().message().c_str()); }
    return done ? 0 : 1;
}
