#include "view/terrain/landscape/field.hpp"

namespace craterline::paint {
namespace {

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
