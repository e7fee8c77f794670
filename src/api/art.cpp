#include "api/art.hpp"

#include "base/platform/library.hpp"
#include "files/data_folders.hpp"
#include "io/type_table.hpp"
#include "scene/mosaic.hpp"

using namespace craterline;
using namespace craterline::api;

namespace {

// Found as the library loads, since its path may be relative to a directory that the program then leaves.
const std::filesystem::path library_path = os::library_path();

thread_local HeldWarnings::List* held_warnings = nullptr;

Warn warn_through(const crl_art_options& options) {
    return [warn = options.warn, user = options.user](const Error& warning) {
        const auto tell = [warn, user, message = warning.message()] {
            if (warn) { return warn(user, message.c_str()); }
            std::fprintf(stderr, "craterline: warning: %s\n", message.c_str());
        };
        held_warnings ? void(held_warnings->emplace_back(tell)) : tell();
    };
}

bool are_alike(const Terrain& one, const Terrain& other) {
    const bool have_one_mosaic = one.mosaic && other.mosaic ? *one.mosaic == *other.mosaic : one.mosaic == other.mosaic;
    return have_one_mosaic && std::tie(one.mood, one.cells, one.tile_ids, one.decorations) ==
                                  std::tie(other.mood, other.cells, other.tile_ids, other.decorations);
}

} // namespace

HeldWarnings::HeldWarnings(List& list) : outer_(std::exchange(held_warnings, &list)) {}

HeldWarnings::~HeldWarnings() { held_warnings = outer_; }

std::shared_ptr<SharedMap> crl_art::map_of(const std::shared_ptr<const Terrain>& terrain) {
    const std::scoped_lock lock(mutex);
    std::erase_if(maps, [](const std::weak_ptr<SharedMap>& map) { return map.expired(); });
    for (const std::weak_ptr<SharedMap>& known : maps) {
        std::shared_ptr<SharedMap> map = known.lock();
        if (map && are_alike(*map->terrain(), *terrain)) { return map; }
    }
    auto map = std::make_shared<SharedMap>(terrain, data, settings, warn);
    maps.push_back(map);
    return map;
}

std::shared_ptr<UnitTypes> crl_art::new_types() {
    const std::scoped_lock lock(mutex);
    if (!types) { types = must(load_unit_types(data)); }
    return types->copy_of_types();
}

crl_status crl_art_open(const crl_art_options* options, crl_art** art) {
    return guarded([&] {
        given(art, "art") = nullptr;
        const crl_art_options asked = options ? sized(options, "options") : crl_art_options{};
        RenderSettings settings{.threads = threads_of(asked.threads), .gore = asked.no_gore == 0};
        if (within(asked.budget_mb, 0, 1 << 20, "budget_mb") != 0) {
            settings.art_budget = asked.budget_mb * limits::mebibyte;
        }

        std::vector<std::string> folders;
        for (std::size_t i = 0; i < within(asked.folder_count, 0, 1024, "folder_count"); ++i) {
            given(asked.folders, "folders");
            std::error_code ignored; // an empty name stays empty, and is refused below
            folders.push_back(std::filesystem::absolute(&given(asked.folders[i], "a folder"), ignored).string());
        }
        FileTree data = must(data_under(folders, built_in_folder(library_path)));
        std::ranges::for_each(data.faults(), warn_through(asked));
        *art = new crl_art{std::move(folders), std::move(data), settings, warn_through(asked)};
    });
}

void crl_art_close(crl_art* art) { delete art; }
