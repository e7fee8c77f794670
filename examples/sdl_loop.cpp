// A program's own window and loop. Click a tank to select it, and right-click the ground to leave a crater.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include <SDL.h>
#include <craterline/craterline.hpp>

namespace {

constexpr int width = 960, height = 600, tiles = 40;
constexpr double tick_ms = 42;

// The simulation: tanks drive in a ring. Craterline works out their headings and animates them.
std::vector<crl_unit> units_at(int tick, int tank) {
    std::vector<crl_unit> units;
    for (int id = 0; id < 12; ++id) {
        const float angle = static_cast<float>(tick) / 150 + static_cast<float>(id) * 0.5236F;
        units.push_back(crl_make_unit(id, tank, id % 2, 640 + 200 * std::cos(angle), 640 + 200 * std::sin(angle)));
    }
    return units;
}

void run(SDL_Window* window) {
    const std::vector<std::uint8_t> ground(tiles * tiles, CRL_GRASS);
    const std::vector<crl_player> players{{"Red", 0, 0, 0}, {"Blue", 1, 0, 0}};
    auto setup = crl::make<crl_setup>();
    setup.tiles = ground.data();
    setup.width = setup.height = tiles;
    setup.players = crl::array_of(players);
    crl::Game game(crl::Art(), setup);

    crl_view view = crl_make_view(width, height, 640, 640);
    std::vector<std::int64_t> selected;
    std::vector<std::uint32_t> pixels(std::size_t{width} * height);
    for (int next_tick = 0;; SDL_Delay(8)) {
        // One tick ahead, so that the picture can glide between the last two.
        const double time = static_cast<double>(SDL_GetTicks64()) / tick_ms;
        for (; next_tick <= time + 1; ++next_tick) { game.submit(next_tick, units_at(next_tick, game.type("tank"))); }
        game.seek(time);

        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return;
            }
            if (event.type != SDL_MOUSEBUTTONDOWN) { continue; }
            if (event.button.button == SDL_BUTTON_RIGHT) {
                const crl::Point at =
                    game.to_map(view, {static_cast<float>(event.button.x), static_cast<float>(event.button.y)});
                game.add_scar(CRL_CRATER, at, 28);
                std::printf("crater at %.0f, %.0f\n", at.x, at.y);
            } else if (const auto unit = game.pick(view, event.button.x, event.button.y)) {
                selected = {*unit};
                std::printf("selected %d\n", static_cast<int>(*unit));
            }
        }

        view.selected = crl::array_of(selected);
        game.draw(view, crl::image_of(pixels.data(), width, height, width * sizeof pixels[0]));
        const SDL_Surface* screen = SDL_GetWindowSurface(window);
        if (screen == nullptr) { throw std::runtime_error(SDL_GetError()); }
        SDL_ConvertPixels(std::min(width, screen->w), std::min(height, screen->h), SDL_PIXELFORMAT_ARGB8888,
                          pixels.data(), width * 4, screen->format->format, screen->pixels, screen->pitch);
        SDL_UpdateWindowSurface(window);
    }
}

} // namespace

int main(int /*argc*/, char** /*argv*/) {
    int status = 0;
    try {
        SDL_Window* window =
            SDL_CreateWindow("Craterline in SDL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, 0);
        if (window == nullptr) { throw std::runtime_error(SDL_GetError()); }
        run(window);
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        status = 1;
    }
    SDL_Quit();
    return status;
}
