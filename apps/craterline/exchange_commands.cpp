#include "art/exchange/export.hpp"
#include "art/exchange/pack.hpp"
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
    return conclude(pack_art(options.inputs.front(), options.output, print_warning));
}

} // namespace craterline
