#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "formats/image/png.hpp"
#include "models/bake.hpp"
#include "models/preview.hpp"

namespace craterline::models {
namespace {

Result<Model> load(const std::filesystem::path& path) {
    CRL_TRY(const File file, os::read_file(path));
    CRL_TRY(const File library, os::read_file(path.parent_path() / "materials.toml"));
    return read_model(file, library);
}

Result<void> write_baked(const Model& model, const std::string& name, View view, const std::filesystem::path& folder) {
    CRL_TRY(const auto files, bake(model, name, view));
    for (const BakedFile& file : files) { CRL_TRY(os::write_file(folder / file.name, file.bytes)); }
    return {};
}

Result<void> run(std::vector<std::string> arguments) {
    const View view = std::erase(arguments, "--low") > 0 ? View::eye_level : View::overhead;
    const bool bakes = arguments.size() == 3 && arguments[1] == "--out";
    const bool previews = (arguments.size() == 3 || arguments.size() == 4) && arguments[1] == "--preview";
    if (!bakes && !previews) {
        return fail(error_in("usage", "bake_model MODEL.toml [--low] (--out FOLDER | --preview SHEET.png [CLIP])"));
    }
    const std::filesystem::path path = arguments[0];
    CRL_TRY(const Model model, load(path));
    if (bakes) { return write_baked(model, path.stem().string(), view, arguments[2]); }
    const Image sheet = draw_preview(model, {.clip = arguments.size() == 4 ? arguments[3] : "", .view = view});
    if (sheet.empty()) { return fail(error_in(arguments[0], fmt::format("has no clip \"{}\"", arguments.back()))); }
    return os::write_file(arguments[2], encode_png(sheet.view(), PngChannels::rgb));
}

} // namespace
} // namespace craterline::models

int main(int count, char** words) try {
    const auto done = craterline::models::run(std::vector<std::string>(words + 1, words + count));
    if (!done) { fmt::print(stderr, "{}\n", done.error().message()); }
    return done ? 0 : 1;
} catch (const std::exception& fault) {
    std::fprintf(stderr, "bake_model: %s\n", fault.what());
    return 1;
}
