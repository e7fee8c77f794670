#include "tools/exchange/palette_matcher.hpp"

namespace craterline {

std::uint8_t PaletteMatcher::nearest_to(Pixel color) const {
    const bool is_for_sprites = colors_[0] == 0;
    if (is_for_sprites && alpha_of(color) < 128) { return 0; }
    const auto distance = [&](const Pixel& other) {
        const int apart = color_distance_squared(color, other);
        // A sprite's 8 to 15 turn into its player's colours, so nothing lands there by chance.
        const bool is_players = is_for_sprites && (&other - colors_.data()) / 8 == 1;
        return std::pair(other == 0 || (is_players && apart != 0) ? INT32_MAX : apart, is_players);
    };
    return std::ranges::min_element(colors_, {}, distance) - colors_.begin();
}

PaletteMatcher::Match PaletteMatcher::match(const Image& straight, const PaletteIndices& stored) {
    Match match{PaletteIndices(straight.size())};
    for (std::size_t i = 0; i < straight.pixels().size(); ++i) {
        const Pixel color = alpha_of(straight.pixels()[i]) == 0 ? 0 : straight.pixels()[i];
        std::uint8_t& index = match.indices.values()[i];
        if (!stored.empty() && colors_[stored.values()[i]] == color) {
            index = stored.values()[i];
            continue;
        }
        const auto [found, is_new] = known_.try_emplace(color);
        if (is_new) { found->second = nearest_to(color); }
        index = found->second;
        match.strays += colors_[index] == color ? 0 : 1;
    }
    return match;
}

} // namespace craterline
