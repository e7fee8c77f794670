#pragma once

#include "cli/options.hpp"

// Each gives the exit status, or an error that has yet to be printed.
namespace craterline {

extern const char* const program_version;

Result<int> render_command(const Options& options);
Result<int> watch_command(const Options& options);
Result<int> record_command(const Options& options);
Result<int> info_command(const Options& options);
Result<int> check_command(const Options& options);
Result<int> diff_command(const Options& options);
Result<int> export_command(const Options& options);
Result<int> pack_command(const Options& options);
Result<int> cache_command(const Options& options);
Result<int> browse_command(const Options& options);
Result<int> simulate_command(const Options& options);
Result<int> site_command(const Options& options);
// With no display and no need of one, it draws a battle to a file.
Result<int> play_command(const Options& options, bool needs_display);

} // namespace craterline
