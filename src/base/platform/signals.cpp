#include <atomic>
#include <csignal>

#include "base/platform/descriptors.hpp"
#include "base/platform/program.hpp"

namespace craterline::os {
namespace {

std::atomic<int> files_in_progress = 0;
std::atomic<int> signal_received = 0;

void end_by(int number) {
    std::signal(number, SIG_DFL);
    std::raise(number);
}

// A second one changes nothing: `timeout`, for one, sends each twice.
void on_signal(int number) {
    if (signal_received.exchange(number) == 0 && files_in_progress == 0) { end_by(number); }
}

} // namespace

void delay_stopping(bool delays) { files_in_progress += delays ? 1 : -1; }

bool is_asked_to_stop() { return signal_received != 0; }

void stop_gently() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, on_signal) == SIG_IGN) { std::signal(number, SIG_IGN); } // as under nohup
    }
}

void stop_if_asked() {
    if (is_asked_to_stop()) { end_by(signal_received); }
}

} // namespace craterline::os
