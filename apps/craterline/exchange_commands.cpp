#include "art/exchange/export.hpp"
#include "art/exchange/pack.hpp"
#include "art/sheets/pack_sheets.hpp"
#include "commands.hpp"
#include "common.hpp"

namespace craterline {

int export_command(const Options& options) {
    if (options.output.empty()) { return refuse_usage("-o needs a folder; the current one is ."); }
    const Result<FileTree> data = open_data(options);
    const Result<File> file = data ? read_input(options.inputs.front(), *data) : fail(data.error());
    return conclude(file ? export_file(*file, *data, options.output, print_warning) : fail(file.error()));
}

int pack_command(const Options& options) {
    const std::filesystem::path source = options.inputs.front();
    const std::optional<std::filesystem::path> description = sheets::find_description(source);
    if (!description) { return conclude(pack_art(source, options.output, print_warning)); }
    if (options.output.empty()) { return refuse_usage("-o needs a folder; the current one is ."); }
    const Result<FileTree> data = open_data(options);
    const auto files = data ? sheets::pack_sheets(*description, *data, print_warning) : fail(data.error());
    return conclude(files ? sheets::write_packed_folder(options.output, *files) : fail(files.error()));
}

} // namespace craterline
