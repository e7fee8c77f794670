#pragma once

#include "options.hpp"

// Each returns the exit status.
namespace craterline {

int render_command(const Options& options);
int watch_command(const Options& options);
int record_command(const Options& options);
int info_command(const Options& options);
int check_command(const Options& options);
int diff_command(const Options& options);
int demo_command();

} // namespace craterline
