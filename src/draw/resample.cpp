#include "draw/resample.hpp"

#include <cstring>

namespace craterline {
namespace {

constexpr int whole_weight = 256; // so that a weighted sum of bytes fits 16 bits

struct Tap {
    int index;
    std::uint16_t weight;
};

class Filter {
public:
    Filter(Sampling sampling, int targets, int sources, Beyond beyond) {
        // A box one source pixel wide interpolates linearly.
        const double width = std::max(sampling.step, 1.0);
        for (int target = 0; target < targets; ++target) {
            starts_.push_back(taps_.size());
            const double from = sampling.start + (target + 0.5) * sampling.step - width / 2;
            // Weights are steps of a rounded running total, so they always add up exactly.
            int given = 0;
            for (int source = floor_to_int(from); given < whole_weight; ++source) {
                const int total = std::min(round_to_int((source + 1 - from) / width * whole_weight), whole_weight);
                const int nearest = std::clamp(source, 0, sources - 1);
                if (total > given && (nearest == source || beyond == Beyond::nearest)) {
                    taps_.push_back({nearest, static_cast<std::uint16_t>(total - given)});
                }
                given = total;
            }
        }
        starts_.push_back(taps_.size());
    }

    std::span<const Tap> taps(int target) const {
        return {taps_.data() + starts_[target], taps_.data() + starts_[target + 1]};
    }

private:
    std::vector<Tap> taps_;
    std::vector<std::size_t> starts_;
};

} // namespace

void resample(ConstImageView source, ImageView target, Sampling across, Sampling down, Beyond beyond) {
    if (source.size().area() == 0) {
        fill_pixels(target, 0);
        return;
    }
    const Filter columns(across, target.width, source.width, beyond);
    const Filter rows(down, target.height, source.height, beyond);
    constexpr int channels = sizeof(Pixel);
    std::vector<std::uint16_t> merged(static_cast<std::size_t>(source.width) * channels);

    for (int y = 0; y < target.height; ++y) {
        std::ranges::fill(merged, 0);
        for (const Tap tap : rows.taps(y)) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(source.row(tap.index));
            for (std::uint16_t& sum : merged) { sum += static_cast<std::uint16_t>(*bytes++ * tap.weight); }
        }
        Pixel* const out = target.row(y);
        for (int x = 0; x < target.width; ++x) {
            // Two channels to a word.
            constexpr std::uint64_t halves = 0x0000FFFF0000FFFF;
            std::uint64_t even = 0x0000800000008000;
            std::uint64_t odd = even;
            for (const Tap tap : columns.taps(x)) {
                std::uint64_t all = 0;
                std::memcpy(&all, &merged[static_cast<std::size_t>(tap.index) * channels], sizeof all);
                even += (all & halves) * tap.weight;
                odd += (all >> 16 & halves) * tap.weight;
            }
            const std::uint64_t both = (even >> 16 & 0xFF000000FF) | (odd >> 8 & 0xFF000000FF00);
            out[x] = static_cast<Pixel>(both | both >> 16);
        }
    }
}

void resize(ConstImageView source, ImageView target) {
    if (source.size() == target.size()) {
        copy_pixels(source, target);
        return;
    }
    resample(source, target, {0, static_cast<double>(source.width) / target.width},
             {0, static_cast<double>(source.height) / target.height}, Beyond::nearest);
}

} // namespace craterline
