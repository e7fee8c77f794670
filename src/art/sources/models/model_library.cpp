#include "art/sources/models/model_library.hpp"

namespace craterline {

Result<std::shared_ptr<const LoadedModel>> ModelLibrary::load(const std::string& name) const {
    CRL_TRY(models::ModelFiles files, models::gather_model(files_, name));
    return LoadedModel::of(std::move(files));
}

Digest ModelLibrary::stamp_of(const std::string& name, const Entry& entry) const {
    const std::filesystem::path main = models::find_model(files_, name).value_or(Located()).on_disk;
    std::vector<std::filesystem::path> paths{main, std::filesystem::path(main).replace_extension(".toml")};
    if (entry.model) {
        for (const File& library : (*entry.model)->files().libraries) { paths.emplace_back(library.name); }
        for (const auto& [uri, file] : (*entry.model)->files().uris) { paths.emplace_back(file.name); }
    }
    Digest stamp;
    std::error_code missing;
    for (const std::filesystem::path& path : paths) {
        stamp = stamp.with(path.string())
                    .with_values(std::filesystem::file_size(path, missing),
                                 std::filesystem::last_write_time(path, missing).time_since_epoch().count());
    }
    return stamp;
}

Result<ModelSprites> ModelLibrary::sprites_of(const std::string& name, models::SpriteLayout layout) {
    const auto [known, added] = entries_.try_emplace(name);
    Entry& entry = known->second;
    if (added) {
        entry.model = load(name);
        entry.stamp = stamp_of(name, entry);
    }
    CRL_TRY(const auto model, entry.model);
    CRL_TRY(models::SpritePlan plan, model->plan(layout));
    for (const std::string& cause : added ? plan.warnings : std::vector<std::string>()) {
        warn_(error_in(model->files().main.name, cause));
    }
    return ModelSprites{model, layout, std::make_shared<models::SpritePlan>(std::move(plan))};
}

bool ModelLibrary::reload() {
    if (files_.layers() == 1) { return false; } // nobody edits the built-in ones
    bool has_changed = false;
    for (auto& [name, entry] : entries_) {
        const Digest stamp = stamp_of(name, entry);
        if (std::exchange(entry.stamp, stamp) == stamp) { continue; }
        const Result<std::shared_ptr<const LoadedModel>> fresh = load(name);
        const Result<models::SpritePlan> plan = fresh ? (*fresh)->plan({}) : fail(fresh.error());
        entry.fault = plan ? std::nullopt : std::optional(plan.error());
        if (!plan) {
            warn_(plan.error());
            continue;
        }
        for (const std::string& cause : plan->warnings) { warn_(error_in((*fresh)->files().main.name, cause)); }
        entry.model = fresh;
        has_changed = true;
    }
    return has_changed;
}

std::optional<Error> ModelLibrary::fault() const {
    const auto faulty =
        std::ranges::find_if(entries_, [](const auto& entry) { return entry.second.fault.has_value(); });
    return faulty == entries_.end() ? std::nullopt : faulty->second.fault;
}

} // namespace craterline
