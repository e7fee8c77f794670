#pragma once

#include <craterline/craterline.hpp>
#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/places.hpp"

namespace craterline::test {

inline crl_image image_of(Image& picture) {
    return crl::image_of(picture.pixels().data(), picture.width(), picture.height(), picture.width() * sizeof(Pixel));
}

inline Image drawn(crl::Game& game, const crl_view& view) {
    Image picture({view.width, view.height});
    game.draw(view, image_of(picture));
    return picture;
}

inline std::string refusal(crl_status status, crl_status expected = CRL_BAD_ARGUMENT) {
    EXPECT_EQ(status, expected);
    return status == CRL_OK ? "(accepted)" : crl_error();
}

// 40x30 tiles of road, with water down the west side.
class Api : public ::testing::Test {
protected:
    crl_setup setup() const {
        return {.size = sizeof(crl_setup),
                .tiles = tiles.data(),
                .width = 40,
                .height = 30,
                .players = crl::array_of(players)};
    }
    crl_unit tank(std::int64_t id, float x, float y, int owner = 0) {
        return crl_make_unit(id, game.type("tank"), owner, x, y);
    }
    crl_status submit(const std::vector<crl_unit>& units, int tick = 0) {
        const crl_frame frame{sizeof frame, crl::array_of(units), {}, tick};
        return crl_game_submit(game.get(), &frame);
    }

    std::vector<std::uint8_t> tiles = std::vector<std::uint8_t>(std::size_t{40} * 30, CRL_ROAD);
    std::vector<crl_player> players{{"Red", 0, 0xFF0000, 0}, {nullptr, 5, 0, 0}};
    crl::Art art;
    std::optional<crl::Game> made;
    crl::Game& game = first_game();
    crl_view view = crl_make_view(301, 200, 400, 300);
    ScratchFolder folder;

private:
    crl::Game& first_game() {
        for (std::size_t row = 0; row < 30; ++row) { tiles[row * 40] = CRL_DEEP_WATER; }
        return made.emplace(art, setup());
    }
};

} // namespace craterline::test
