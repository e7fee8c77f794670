#include "model/model_files.hpp"

#include <set>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "model/gltf/read_gltf.hpp"
#include "model/toml/read_model.hpp"

namespace craterline::models {
namespace {

constexpr std::array<std::string_view, 3> model_endings{".glb", ".gltf", ".toml"};
constexpr std::string_view library_name = "materials";
constexpr std::size_t most_mebibytes = 128;

std::string model_path(std::string_view name, std::string_view ending) {
    return fmt::format("models/{}{}", name, ending);
}

} // namespace

Digest ModelFiles::digest() const {
    Digest all = Digest().with(main.bytes).with(settings ? settings->bytes : Bytes()).with_values(libraries.size());
    for (const File& library : libraries) { all = all.with(library.bytes); }
    for (const auto& [uri, file] : uris) { all = all.with(uri).with(file.bytes); }
    return all;
}

std::optional<Located> find_model(const FileTree& data, std::string_view name) {
    if (folded(name) == library_name) { return std::nullopt; }
    std::optional<Located> best;
    for (const std::string_view ending : model_endings) {
        const std::optional<Located> found = data.find(model_path(name, ending));
        if (found && (!best || found->layer > best->layer)) { best = found; }
    }
    return best;
}

Result<ModelFiles> gather_model(const FileTree& data, std::string_view name) {
    const std::optional<Located> found = find_model(data, name);
    if (!found) { return fail(error_in(model_path(name, ".glb"), "there is no such model")); }
    std::size_t bytes = 0;
    const auto copy_of = [&](const Located& place) -> Result<File> {
        CRL_TRY(const File file, place.read());
        bytes += file.bytes.size();
        if (bytes > most_mebibytes * limits::mebibyte) {
            return fail(error_in(file.name, fmt::format("the model's files pass the limit of {} MiB", most_mebibytes)));
        }
        return File::holding(file.name, {file.bytes.begin(), file.bytes.end()});
    };
    ModelFiles files;
    CRL_TRY(files.main, copy_of(*found));
    if (folded(files.main.name).ends_with(".toml")) {
        for (const Located& library : data.find_all(model_path(library_name, ".toml"))) {
            CRL_TRY(files.libraries.emplace_back(), copy_of(library));
        }
        return files;
    }
    if (const auto beside = data.find(model_path(name, ".toml")); beside && beside->layer == found->layer) {
        CRL_TRY(files.settings, copy_of(*beside));
    }
    CRL_TRY(const std::set<std::string> uris, uris_in_gltf(files.main));
    for (const std::string& uri : uris) {
        const auto path = std::filesystem::path(model_path(name, "")).parent_path() / uri;
        if (const std::optional<Located> named = data.find(path.lexically_normal().generic_string())) {
            CRL_TRY(files.uris[uri], copy_of(*named));
        }
    }
    return files;
}

std::vector<std::string> list_models(const FileTree& data) {
    std::set<std::string> names;
    for (const std::string_view ending : model_endings) {
        for (const std::string& path : data.list("models", ending)) {
            const std::size_t start = path.find('/') + 1;
            names.insert(path.substr(start, path.size() - start - ending.size()));
        }
    }
    std::erase_if(names, [](const std::string& name) { return folded(name) == library_name; });
    return {names.begin(), names.end()};
}

Result<Model> read_model(const ModelFiles& files) {
    if (folded(files.main.name).ends_with(".toml")) { return read_toml_model(files.main, files.libraries); }
    return read_gltf(files.main, files.uris, files.settings);
}

} // namespace craterline::models
