#include <set>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/generals/big.hpp"
#include "formats/starcraft/mpq.hpp"
#include "tools/exchange/export.hpp"
#include "tools/exchange/output_paths.hpp"

namespace craterline {
namespace {

// Members may share their bytes, so a small archive can pass these.
constexpr std::size_t most_extracted_bytes = std::size_t{8} << 30;
constexpr std::size_t most_bytes_from_a_map = 8 * limits::unpacked_map_bytes;
constexpr std::size_t most_members_of_a_map = 2'048;

// Each is named by its path in the archive, with `/` between the parts.
using Members = std::vector<File>;

Result<Members> members_of_big(const File& archive) {
    CRL_TRY(const auto entries, generals::parse_big(archive));
    Members members;
    std::size_t bytes = 0;
    for (const generals::BigEntry& entry : entries) {
        members.push_back({entry.path, entry.bytes});
        bytes += entry.bytes.size();
    }
    if (bytes > most_extracted_bytes) {
        return fail(
            error_in(archive.name, fmt::format("its members pass the limit of {} bytes", most_extracted_bytes)));
    }
    return members;
}

// An MPQ keeps only hashes of its paths, so the members that can be found are the scenario and those of its list.
Result<Members> members_of_map(const File& archive, const Warn& warn) {
    const std::string scenario_path = "staredit\\scenario.chk";
    const std::string list_path = "(listfile)";
    Members members;
    std::size_t bytes = 0;
    const auto add = [&](std::string path) -> Result<void> {
        CRL_TRY(const File member, read_mpq_member(archive, path));
        std::ranges::replace(path, '\\', '/');
        members.push_back({path, member.bytes, member.owner});
        bytes += member.bytes.size();
        return {};
    };
    CRL_TRY(add(scenario_path));
    const Result<File> list = read_mpq_member(archive, list_path);
    if (!list) {
        warn(error_in(archive.name, "it has no readable list of its members, so only the scenario is extracted"));
        return members;
    }

    std::set<std::string> seen{scenario_path, list_path};
    std::string_view rest = as_text(list->bytes);
    for (std::string_view path; !(path = take_word(rest, "\r\n;")).empty();) {
        if (!seen.insert(folded(path)).second) { continue; }
        if (const Result<void> added = add(std::string(path)); !added) {
            warn(error_in(archive.name, fmt::format("{} is left out: {}", excerpt(path), added.error().cause)));
        }
        if (seen.size() > most_members_of_a_map || bytes > most_bytes_from_a_map) {
            return fail(error_in(archive.name, fmt::format("it passes the limit of {} members or of {} bytes",
                                                           most_members_of_a_map, most_bytes_from_a_map)));
        }
    }
    return members;
}

} // namespace

Result<void> export_archive(const File& archive, const std::filesystem::path& folder, const Warn& warn) {
    CRL_TRY(const Members members,
            generals::is_big(archive.bytes) ? members_of_big(archive) : members_of_map(archive, warn));
    std::vector<std::string> names;
    for (const File& member : members) { names.push_back(member.name); }
    const std::vector<std::string> paths = safe_paths_for(names);
    CRL_TRY(write_new_files(folder, paths, [&](std::size_t i) { return members[i]; }));
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (folded(paths[i]) != folded(names[i])) {
            warn(error_in(archive.name, fmt::format(R"(the member "{}" is written as "{}")", names[i], paths[i])));
        }
    }
    return {};
}

} // namespace craterline
