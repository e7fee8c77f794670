#include "view/terrain/landscape/field.hpp"

namespace craterline::paint {
namespace {

// The box's ends cut the outermost cells in half.
float tap_weight(int tap, int box) { return (tap == 0 || tap == box ? 0.5F : 1.0F) / box; }

void add_scaled(std::span<float> sum, const float* values, float weight) {
    for (std::size_t x = 0; x < sum.size(); ++x) { sum[x] += values[x] * weight; }
}

// Brings distances into `row` from the finished row beside it, and then along it in `direction`.
void carry(float* row, const float* finished, int width, int direction) {
    constexpr float diagonal = 1.4F;
    for (int x = 0; x < width; ++x) { row[x] = std::min(row[x], finished[x] + 1); }
    for (int x = 1; x < width; ++x) { row[x] = std::min(row[x], finished[x - 1] + diagonal); }
    for (int x = 1; x < width; ++x) { row[x - 1] = std::min(row[x - 1], finished[x] + diagonal); }
    float behind = far_away;
    for (int i = 0, x = direction > 0 ? 0 : width - 1; i < width; ++i, x += direction) {
        behind = row[x] = std::min(row[x], behind + 1);
    }
}

} // namespace

CRATERLINE_ALSO_FOR_AVX2 FloatField blurred(FloatField field, Size box) {
    const auto [width, height] = field.size();
    // A ring of rows already blurred across, so that the field can be overwritten as it is read.
    const int ring_rows = box.height + 1;
    std::vector<float> ring(static_cast<std::size_t>(width) * ring_rows);
    std::vector<float> padded(width + box.width);
    const auto ring_row = [&](int index) { return std::span(ring).subspan(index % ring_rows * width, width); };
    for (int index = 0; index < height + box.height; ++index) {
        const float* const source = &field.nearest({0, index - box.height / 2});
        std::fill_n(padded.begin(), box.width / 2, source[0]);
        std::fill_n(std::copy_n(source, width, padded.begin() + box.width / 2), box.width / 2, source[width - 1]);
        std::ranges::fill(ring_row(index), 0.0F);
        for (int tap = 0; tap <= box.width; ++tap) {
            add_scaled(ring_row(index), &padded[tap], tap_weight(tap, box.width));
        }

        const int y = index - box.height;
        if (y < 0) { continue; }
        const std::span out(&field[{0, y}], width);
        std::ranges::fill(out, 0.0F);
        for (int tap = 0; tap <= box.height; ++tap) {
            add_scaled(out, ring_row(y + tap).data(), tap_weight(tap, box.height));
        }
    }
    return field;
}

FloatField distances(FloatField seeds) {
    const auto [width, height] = seeds.size();
    const std::vector<float> outside(width, far_away);
    for (int y = 0; y < height; ++y) { carry(&seeds[{0, y}], y > 0 ? &seeds[{0, y - 1}] : outside.data(), width, 1); }
    for (int y = height - 1; y >= 0; --y) {
        carry(&seeds[{0, y}], y + 1 < height ? &seeds[{0, y + 1}] : outside.data(), width, -1);
    }
    return seeds;
}

} // namespace craterline::paint
