#pragma once

#include "cli/options.hpp"

// Each returns the exit status.
namespace craterline {

extern const char* const program_version;

int render_command(const Options& options);
int watch_command(const Options& options);
int record_command(const Options& options);
int info_command(const Options& options);
int check_command(const Options& options);
int diff_command(const Options& options);
int export_command(const Options& options);
int pack_command(const Options& options);
int browse_command(const Options& options);
int simulate_command(const Options& options);
// With no display and no need of one, it draws a battle to a file.
int play_command(const Options& options, bool needs_display);

} // namespace craterline
