#include "api/art.hpp"

#include "base/platform/library.hpp"
#include "files/data_folders.hpp"

using namespace craterline;
using namespace craterline::api;

namespace {

// Found as the library loads, since its path may be relative to a directory that the program then leaves.
const std::filesystem::path library_path = os::library_path();

Warn warn_through(const crl_art_options& options) {
    return [warn = options.warn, user = options.user](const Error& warning) {
        if (warn) { return warn(user, warning.message().c_str()); }
        std::fprintf(stderr, "craterline: warning: %s\n", warning.message().c_str());
    };
}

} // namespace

crl_status crl_art_open(const crl_art_options* options, crl_art** art) {
    return guarded([&] {
        given(art, "art") = nullptr;
        const crl_art_options asked = options ? sized(options, "options") : crl_art_options{};
        const int threads = within(asked.threads, -1, 1024, "threads");
        RenderSettings settings{.threads = threads < 0 ? 0 : std::max(threads, 1), .gore = asked.no_gore == 0};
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
