#include <fmt/core.h>

#include "art/fill_cache.hpp"
#include "base/text.hpp"
#include "cli/common.hpp"
#include "cli/describe.hpp"
#include "cli/progress_bar.hpp"
#include "commands.hpp"
#include "files/disk_cache.hpp"
#include "io/type_table.hpp"
#include "model/model_files.hpp"

namespace craterline {
namespace {

using TypeSizes = std::map<std::string, Size>;

// Those that the games show, or with no game all that there are.
Result<TypeSizes> types_to_fill(const Options& options, const FileTree& data) {
    TypeSizes types;
    for (const std::string& path : options.inputs) {
        CRL_TRY(const Input input, open_input(path, data, print_warning));
        CRL_TRY(for_each_type(*input.playback, [&](const UnitTraits& type) { types[type.name] = type.size; }));
    }
    if (!options.inputs.empty()) { return types; }
    CRL_TRY(const auto all, load_unit_types(data));
    for (const std::string& name : models::list_models(data)) { all->named(name); }
    for (std::size_t i = 0; i < all->size(); ++i) { types[(*all)[i].name] = (*all)[i].size; }
    return types;
}

Result<void> fill_cache(const Options& options) {
    if (!disk_cache::write(Digest().with("trial"), {})) {
        return fail(error_in(
            disk_cache::folder().value_or("the cache").string(),
            "cannot be written; set XDG_CACHE_HOME to a folder that can, and CRATERLINE_CACHE_MB to more than 0"));
    }
    CRL_TRY(const FileTree data, open_data(options));
    CRL_TRY(const TypeSizes types, types_to_fill(options, data));
    Workers workers(options.threads);
    cache_ground(data, workers);
    ProgressBar progress;
    for (std::size_t done = 0; const auto& [name, size] : types) {
        ArtSet art(data, print_warning); // anew, so that it does not hold every model at once
        art.prepare(name, size);
        for (const Zoom zoom : options.zooms.empty() ? std::vector{Zoom()} : options.zooms) {
            cache_frames(art.art_of(name, size), zoom.factor(), workers);
        }
        progress.show(static_cast<double>(++done) / static_cast<double>(types.size()), printable(name));
        if (os::is_asked_to_stop()) { break; }
    }
    return {};
}

} // namespace

Result<int> cache_command(const Options& options) {
    if (options.clears_cache) { disk_cache::trim_to(0); }
    if (options.fills_cache) { CRL_TRY(fill_cache(options)); }
    const disk_cache::Usage usage = disk_cache::trim_to(disk_cache::cap());
    const std::string folder = disk_cache::folder().value_or("").string();
    if (options.json) {
        fmt::print(
            "{}\n",
            as_json(
                {{"folder", folder}, {"entries", usage.entries}, {"bytes", usage.bytes}, {"cap", disk_cache::cap()}}));
    } else if (folder.empty()) {
        fmt::print("No cache is kept\n");
    } else {
        fmt::print("{}: {} entries, {} of at most {} MiB\n", folder, usage.entries, usage.bytes / limits::mebibyte,
                   disk_cache::cap() / limits::mebibyte);
    }
    if (options.fills_cache && usage.bytes > disk_cache::cap() / 4 * 3) {
        print_warning(
            error_in(folder, "it is nearly full, so the oldest art may have gone; raise CRATERLINE_CACHE_MB"));
    }
    return exit_done;
}

} // namespace craterline
