#include "tools/browser/art_clips.hpp"

#include <map>
#include <ranges>

#include "base/platform/os.hpp"
#include "files/file_tree.hpp"
#include "files/packed_files.hpp"

namespace craterline::browse {
namespace fs = std::filesystem;
namespace {

constexpr double tick_seconds = 0.042;

fs::path model_beside(const fs::path& image) {
    std::error_code ignored;
    for (std::string stem = image.stem().string();; stem.resize(stem.rfind('_'))) {
        fs::path model = image.parent_path() / (stem + ".toml");
        if (fs::is_regular_file(model, ignored)) { return model; }
        if (stem.find('_') == std::string::npos) { return {}; }
    }
}

} // namespace

Result<File> read_image(const fs::path& path) {
    std::error_code ignored;
    return Located{fs::exists(path, ignored) ? path : fs::path(packed_path(path.string()))}.read();
}

std::vector<ArtClip> model_clips(const File& file, fs::path& model_file, const Warn& warn) {
    const fs::path path = file.name;
    model_file = model_beside(path);
    if (model_file.empty()) { return {}; }
    // A low model names its images from the folder above.
    const fs::path prefix = path.parent_path().filename() == "low" ? "low" : "";
    const fs::path folder = prefix.empty() ? path.parent_path() : path.parent_path().parent_path();
    const std::string own_name = (prefix / path.filename()).generic_string();
    std::map<std::string, std::unique_ptr<ArtImage>> images;
    const auto find_image = [&](const std::string& name) -> Result<ArtImage*> {
        if (!images.contains(name)) {
            CRL_TRY(const File bytes, name == own_name ? file : read_image(folder / name));
            CRL_TRY(auto image, ArtImage::open(bytes));
            images[name] = std::move(image);
        }
        return images[name].get();
    };
    const Result<File> text = os::read_file(model_file);
    const Result<SpriteSet> model = text ? parse_sprite_set(*text, find_image) : fail(text.error());
    if (!model) {
        warn(model.error());
        return {};
    }
    const ArtImage* own = images[own_name].get();
    std::vector<ArtClip> clips;
    for (std::size_t i = 0; i < clip_names.size(); ++i) {
        const Clip clip = model->clips[i].value_or(Clip());
        const auto layer = std::ranges::find(clip.layers, own, &ClipLayer::image);
        if (layer == clip.layers.end()) { continue; }
        clips.push_back({std::string(clip_names[i]), *layer, clip.ticks_per_step * tick_seconds});
        clips.back().frames.image = nullptr;
        for (ClipLayer part : std::views::reverse(clip.layers)) {
            const auto named = std::ranges::find(images, std::exchange(part.image, nullptr),
                                                 [](const auto& known) { return known.second.get(); });
            clips.back().parts.push_back({named->first == own_name ? fs::path() : folder / named->first, part});
        }
    }
    return clips;
}

std::vector<ArtClip> plain_clips(std::size_t frames) {
    const int count = static_cast<int>(frames);
    return {{"All frames", {.steps = std::max(count, 1)}},
            {"Sets of 17", {.steps = std::max(count / 17, 1), .directions = count < 17 ? 1 : 17}}};
}

} // namespace craterline::browse
