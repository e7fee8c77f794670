/* Draws a battle into memory, and saves it: battle_to_png OUT.png */
#include <craterline/craterline.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TILES = 40, WIDTH = 960, HEIGHT = 600, UNITS = 40 };

static void check(crl_status status) {
    if (status != CRL_OK) {
        fprintf(stderr, "%s\n", crl_error());
        exit(1);
    }
}

int main(int argc, char** argv) {
    static uint8_t tiles[TILES][TILES]; /* all CRL_GRASS */
    for (int y = 0; y < TILES; ++y) { memset(&tiles[y][17 + y / 8], CRL_DIRT, 3); }
    const crl_player players[] = {{.id = 0}, {.id = 1}};
    const crl_setup setup = {
        .size = sizeof setup, .tiles = tiles[0], .width = TILES, .height = TILES, .players = CRL_ARRAY(players, 2)};

    crl_art* art = NULL;
    crl_game* game = NULL;
    check(crl_art_open(NULL, &art));
    check(crl_game_new(art, &setup, &game));
    int32_t types[2];
    check(crl_game_type(game, "tank", &types[0]));
    check(crl_game_type(game, "spitter", &types[1]));

    /* Two armies close in, and then open fire. */
    for (int tick = 0; tick < 100; ++tick) {
        crl_unit units[UNITS];
        for (int i = 0; i < UNITS; ++i) {
            const int side = i % 2;
            const int rank = i / 14;
            const float gap = (float)(220 - 2 * (tick < 70 ? tick : 70) + 64 * rank);
            units[i] = crl_make_unit(i, types[side], side, side ? 640 + gap : 640 - gap, (float)(440 + i % 14 * 30));
            if (tick >= 70) { units[i].action = CRL_ATTACK; }
        }
        const crl_frame frame = {.size = sizeof frame, .tick = tick, .units = CRL_ARRAY(units, UNITS)};
        check(crl_game_submit(game, &frame));
    }
    check(crl_game_add_scar(game, CRL_CRATER, 640, 560, 30, 0));

    static uint32_t pixels[HEIGHT][WIDTH];
    const crl_image image = {
        .size = sizeof image, .pixels = pixels, .bytes = sizeof pixels, .width = WIDTH, .height = HEIGHT};
    crl_view view = crl_make_view(WIDTH, HEIGHT, 640, 640);
    view.zoom = 1.5F;
    check(crl_game_draw(game, &view, &image));
    check(crl_save_png(&image, argc > 1 ? argv[1] : "battle.png"));

    crl_game_close(game);
    crl_art_close(art);
    return 0;
}
