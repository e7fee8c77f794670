#include "timing.hpp"

#include "base/aligned_buffer.hpp"
#include "base/limits.hpp"

namespace craterline::bench {
namespace {

constexpr int warm_rounds = 3;
constexpr int cold_frame_step = 3; // flushing takes longer than drawing

// Pushes everything out of the caches, as the rest of a game's frame would.
void flush_caches() {
    static std::vector<unsigned char> ballast(192 * limits::mebibyte);
    volatile unsigned char* bytes = ballast.data();
    for (std::size_t at = 0; at < ballast.size(); at += cache_line_bytes) { bytes[at] = bytes[at] + 1; }
}

double time_frame(const Contender& contender, int frame, Cache cache) {
    if (cache == Cache::cold) { flush_caches(); }
    if (contender.prepare) { contender.prepare(frame); }
    return milliseconds_of([&] { contender.run(frame); });
}

} // namespace

double median(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

Figures race(const std::vector<Contender>& contenders, int frames, Cache cache) {
    std::vector<std::vector<double>> times(contenders.size());
    const int turns = cache == Cache::warm ? warm_rounds : frames / cold_frame_step;
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const int first = cache == Cache::warm ? 0 : turn * cold_frame_step;
            const int last = cache == Cache::warm ? frames : first + 1;
            for (int frame = first; frame < last; ++frame) {
                times[i].push_back(time_frame(contenders[i], frame, cache));
            }
        }
    }
    Figures medians;
    for (std::size_t i = 0; i < contenders.size(); ++i) { medians.emplace_back(contenders[i].name, median(times[i])); }
    return medians;
}

} // namespace craterline::bench
