#include "tools/exchange/output_paths.hpp"

#include <atomic>
#include <map>

#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "base/text.hpp"
#include "base/workers.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t longest_part = 200; // leaves room for a number, and for the name that it is written under

// Windows opens these in every folder and with any extension.
bool is_device(std::string_view part) {
    const std::string stem = folded(trimmed(part.substr(0, part.find('.'))));
    constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    const std::string_view port = std::string_view(stem).substr(std::min<std::size_t>(stem.size(), 3));
    const bool is_number =
        (port.size() == 1 && port[0] >= '0' && port[0] <= '9') || port == "¹" || port == "²" || port == "³";
    return std::ranges::count(devices, stem) != 0 ||
           ((stem.starts_with("com") || stem.starts_with("lpt")) && is_number);
}

std::string safe_part(std::string_view name) {
    std::string part(name.size() > longest_part ? name.substr(0, previous_character(name, longest_part)) : name);
    std::ranges::replace_if(
        part,
        [](unsigned char c) {
            return c < ' ' || c == 0x7F || std::string_view("<>:\"|?*").find(c) != std::string_view::npos;
        },
        '_');
    // Windows drops dots and spaces at the end; this also disarms `..`.
    std::fill(part.begin() + (part.find_last_not_of(". ") + 1), part.end(), '_');
    const bool is_working_name = part.starts_with('.') && part.ends_with(".part"); // as os::NewFile has
    return part.empty() || is_device(part) || is_working_name ? "_" + part : part;
}

std::vector<std::string> safe_parts(std::string_view name) {
    std::vector<std::string> parts;
    for (std::string_view part; !(part = take_word(name, "/\\")).empty();) {
        if (part != ".") { parts.push_back(safe_part(part)); }
    }
    return parts.empty() ? std::vector<std::string>{"_"} : parts;
}

class UsedPaths {
public:
    std::string claim(const std::vector<std::string>& parts) {
        std::string path;
        for (const std::string& part : parts) {
            path = claim_in(path.empty() ? "" : path + "/", part, &part != &parts.back());
        }
        return path;
    }

private:
    struct Claim {
        std::string path; // as it was first spelled
        bool is_folder = false;
        int last_number = 1; // given to another that wanted it
    };

    std::string claim_in(const std::string& folder, const std::string& part, bool is_folder) {
        const auto [wanted, is_free] = claims_.try_emplace(folded(folder + part), folder + part, is_folder);
        if (is_free || (is_folder && wanted->second.is_folder)) { return wanted->second.path; }
        const std::size_t dot = std::min(part.find('.', 1), part.size());
        for (int number = is_folder ? 2 : wanted->second.last_number + 1;; ++number) {
            const std::string path = fmt::format("{}{}~{}{}", folder, part.substr(0, dot), number, part.substr(dot));
            const auto [other, is_new] = claims_.try_emplace(folded(path), path, is_folder);
            if (is_new || (is_folder && other->second.is_folder)) {
                wanted->second.last_number = std::max(wanted->second.last_number, number);
                return other->second.path;
            }
        }
    }

    std::map<std::string, Claim> claims_; // by path in lower case
};

// True when the file is already there, as it would be written.
Result<bool> check_way_to(fs::path at, const fs::path& path, const std::function<File()>& content) {
    const auto refusal = [&](std::string_view what) {
        return fail(error_in(at.string(),
                             fmt::format("{} is in the way, so nothing was written; export to a new folder", what)));
    };
    const fs::path whole = at / path;
    for (const fs::path& part : path) {
        at /= part;
        std::error_code ignored;
        const fs::file_status status = fs::symlink_status(at, ignored);
        if (!fs::exists(status)) { return false; }
        if (fs::is_symlink(status)) { return refusal("a link"); }
        if (at != whole && !fs::is_directory(status)) { return refusal("a file"); }
        if (at == whole && !fs::is_regular_file(status)) {
            return refusal(fs::is_directory(status) ? "a folder" : "a device");
        }
    }
    CRL_TRY(const File present, os::read_file(whole));
    if (!std::ranges::equal(present.bytes, content().bytes)) { return refusal("a different file"); }
    return true;
}

} // namespace

std::vector<std::string> safe_paths_for(std::span<const std::string> names) {
    std::vector<std::string> paths(names.size());
    UsedPaths book;
    // Sound names choose first, so that a mended one cannot take their place.
    for (const bool sound : {true, false}) {
        for (std::size_t i = names.size(); i-- > 0;) {
            const std::vector<std::string> parts = safe_parts(names[i]);
            std::string joined;
            for (const std::string& part : parts) { joined += (joined.empty() ? "" : "/") + part; }
            if ((joined == names[i]) == sound) { paths[i] = book.claim(parts); }
        }
    }
    return paths;
}

Result<void> write_new_files(const fs::path& folder, std::span<const std::string> paths,
                             const std::function<File(std::size_t)>& content_of) {
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        CRL_TRY(const bool present, check_way_to(folder, paths[i], [&] { return content_of(i); }));
        if (!present) { missing.push_back(i); }
    }
    if (missing.empty()) {
        std::error_code error;
        fs::create_directories(folder, error);
        return error ? fail(error_in(folder.string(), "cannot create the folder: " + error.message())) : Result<void>();
    }

    os::NewFiles files;
    const auto write = [&](std::size_t i) { return files.add(folder / paths[i], content_of(i).bytes); };
    std::atomic<bool> failed = false;
    Result<void> outcome;
    Workers().for_each(missing.size() - 1, [&](std::size_t job) {
        Result<void> written = failed ? Result<void>() : write(missing[job]);
        if (!written && !failed.exchange(true)) { outcome = std::move(written); }
    });
    if (outcome) { outcome = write(missing.back()); }
    return outcome ? files.commit() : outcome;
}

} // namespace craterline
