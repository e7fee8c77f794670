#include "base/file_endings.hpp"
#include "cli/common.hpp"
#include "commands.hpp"
#include "tools/exchange/export.hpp"
#include "tools/exchange/pack.hpp"
#include "tools/exchange/sheets/pack_sheets.hpp"

namespace craterline {
namespace {

std::optional<std::string> fault_in_folder(const Options& options) {
    const std::string& output = options.output;
    if (output.empty()) { return "-o needs a folder; the current one is ."; }
    if (lower_extension(output) == lower_extension(options.inputs.front())) { return std::nullopt; } // named after it
    const Result<void> named = check_ending(output, "", "a folder");
    return named ? std::nullopt : std::optional(named.error().message());
}

} // namespace

Result<int> export_command(const Options& options) {
    if (const std::optional<std::string> fault = fault_in_folder(options)) { return refuse_usage(*fault); }
    CRL_TRY(const FileTree data, open_data(options));
    CRL_TRY(const std::optional<File> made, exported_art(options.inputs.front(), data));
    CRL_TRY(const File file, made ? *made : read_input(options.inputs.front(), data));
    return conclude(export_file(file, data, options.output, print_warning));
}

Result<int> pack_command(const Options& options) {
    const std::filesystem::path source = options.inputs.front();
    const std::optional<std::filesystem::path> description = sheets::find_description(source);
    if (!description) { return conclude(pack_art(source, options.output, print_warning)); }
    if (const std::optional<std::string> fault = fault_in_folder(options)) { return refuse_usage(*fault); }
    CRL_TRY(const FileTree data, open_data(options));
    CRL_TRY(const auto files, sheets::pack_sheets(*description, data, print_warning));
    return conclude(sheets::write_packed_folder(options.output, files));
}

} // namespace craterline
