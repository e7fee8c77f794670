/* Craterline's C interface: draws a real-time-strategy game into the caller's memory.
 * docs/using/embedding.md is its manual.
 *
 * Errors   A call that can fail returns a crl_status, changes nothing when its arguments are refused, and leaves a
 *          message for crl_error(). Nothing throws or aborts.
 * Structs  Each starts with its own size, which the caller sets to sizeof, so that later releases can add fields at the
 *          end. Zero is every other field's default, except in crl_unit and crl_view, which have makers.
 * Memory   What is passed in is read during the call and never kept. Text is UTF-8.
 * Threads  A crl_art may be shared by any threads. A crl_game, crl_batch, crl_video or crl_gui is used by one thread
 *          at a time, and different ones may be used at once. All of them also work after fork().
 * Units    Positions are map pixels, 32 to a tile, with y to the south. Headings are degrees clockwise from north.
 */
#ifndef CRATERLINE_H
#define CRATERLINE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define CRL_API __attribute__((visibility("default")))
#else
#define CRL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t crl_status;
enum {
    CRL_OK = 0,
    CRL_BAD_ARGUMENT = 1, /* a null pointer, a wrong size, a value out of range, or a call at the wrong time */
    CRL_BAD_FILE = 2,     /* a file or a line of JSON cannot be read, or a file cannot be written */
    CRL_OUT_OF_MEMORY = 3,
    CRL_INTERNAL = 4
};

/* Such as "1.2.3". */
CRL_API const char* crl_version(void);
/* Why this thread's last failed call failed. It is valid until the next one does. */
CRL_API const char* crl_error(void);

/* Items `stride` bytes apart, which may be part of larger structs. `item_size` is sizeof the item. */
typedef struct crl_array {
    void* items;
    size_t count, stride, item_size;
} crl_array;

#define CRL_ARRAY(items, count) crl_make_array((items), (count), sizeof *(items))
static inline crl_array crl_make_array(const void* items, size_t count, size_t item_size) {
    const crl_array array = {(void*)(uintptr_t)items, count, item_size, item_size};
    return array;
}

/* ---- Pictures ---- */

enum {
    CRL_BGRA = 0, /* a uint32_t 0xAARRGGBB for each pixel, as SDL, Cairo and Windows have it */
    CRL_RGBA = 1,
    CRL_RGB = 2,
    CRL_GREY = 3,         /* a byte for each pixel, by BT.601's weights */
    CRL_CHANNEL_FIRST = 4 /* `height` rows of red bytes, then as many of green, then of blue */
};

/* The caller's memory. What is drawn is opaque. */
typedef struct crl_image {
    size_t size;
    void* pixels;
    size_t bytes;  /* at `pixels` */
    size_t stride; /* bytes from one row to the next; 0 for no gap */
    int32_t width, height;
    int32_t format;
} crl_image;

CRL_API crl_status crl_save_png(const crl_image* image, const char* path);

/* ---- Art ---- */

typedef struct crl_art crl_art;

typedef struct crl_art_options {
    size_t size;
    const char* const* folders; /* laid over the built-in art, the last winning */
    size_t folder_count;
    /* Hears of faults that stop nothing, during the call that meets them. When null they go to standard error. */
    void (*warn)(void* user, const char* message);
    void* user;
    /* For each game that is drawn with this art: */
    int32_t threads;   /* 0 for one; -1 for one for each core */
    int32_t budget_mb; /* of decoded art; 0 for 256 */
    int32_t no_gore;
} crl_art_options;

/* `options` may be null. */
CRL_API crl_status crl_art_open(const crl_art_options* options, crl_art** art);
/* Its games and GUIs may outlive it. This and the other `close` functions take null. */
CRL_API void crl_art_close(crl_art* art);

/* ---- Games ---- */

typedef struct crl_game crl_game;

enum {
    CRL_GRASS,
    CRL_CEMENT,
    CRL_ROAD,
    CRL_SIDEWALK,
    CRL_ROCKY,
    CRL_DIRT,
    CRL_SAND,
    CRL_SCRUB,
    CRL_MUD,
    CRL_SNOW,
    CRL_ICE,
    CRL_METAL,
    CRL_RAMP,
    CRL_SHALLOW_WATER,
    CRL_MEDIUM_WATER,
    CRL_DEEP_WATER,
    CRL_CLIFF,
    CRL_LAVA,
    CRL_VOID
};

typedef struct crl_player {
    const char* name;   /* may be null */
    int32_t id;         /* 0 to 31 */
    uint32_t color;     /* 0xRRGGBB, or 0 for the usual one. The top byte is ignored: 0xFF000000 is black */
    uint32_t sees_with; /* bit n: shares the sight of player n */
} crl_player;

/* The map is `map_bytes` if they are given, else the file `map_path`, else `tiles`. */
typedef struct crl_setup {
    size_t size;
    const char* map_path; /* with `map_bytes`: their name, and where the files that they refer to are; may be null */
    const void* map_bytes;
    size_t map_byte_count;
    const uint8_t* tiles;  /* width * height kinds, row by row */
    const uint8_t* levels; /* as many heights, from 0 to 2; may be null */
    int32_t width, height; /* in tiles */
    crl_array players;     /* of crl_player */
    double tick_ms;        /* 0 for 42 */
} crl_setup;

/* A game whose frames the caller submits. */
CRL_API crl_status crl_game_new(crl_art* art, const crl_setup* setup, crl_game** game);
/* A recording, a feed or a map with its units, at its first tick. It takes no frames. */
CRL_API crl_status crl_game_open(crl_art* art, const char* path, crl_game** game);
/* Ends its recording too, but cannot say whether that went well. */
CRL_API void crl_game_close(crl_game* game);
/* Back to bare ground and no tick, keeping the decoded art. It ends a recording. */
CRL_API crl_status crl_game_reset(crl_game* game);

typedef struct crl_game_info {
    size_t size;
    int32_t width, height; /* in tiles */
    int32_t first_tick, last_tick;
    double tick_ms;
} crl_game_info;

CRL_API crl_status crl_game_get_info(crl_game* game, crl_game_info* info);

/* The number, in this game, of a type such as "tank" or "starcraft:0". One with no art is drawn as a labelled marker.
 */
CRL_API crl_status crl_game_type(crl_game* game, const char* name, int32_t* type);
/* The name lasts as long as the game. */
CRL_API crl_status crl_game_type_name(crl_game* game, int32_t type, const char** name);

/* The number, in this game, of an action such as "move", or of any clip that a unit's art has. */
CRL_API crl_status crl_game_action(crl_game* game, const char* name, int32_t* action);

enum { CRL_AUTO = -32768 }; /* in a field that allows it: left to the engine */
enum { CRL_NEUTRAL = -1, CRL_EVERYTHING = -1 };
enum { CRL_IDLE, CRL_MOVE, CRL_ATTACK, CRL_GATHER, CRL_BUILD };
enum {
    CRL_FLYING = 1, /* with neither this nor CRL_GROUNDED, as its type is */
    CRL_GROUNDED = 2,
    CRL_CLOAKED = 4,
    CRL_BURROWED = 8,
    CRL_HALLUCINATION = 16,
    CRL_JUMP = 32, /* got here without crossing the ground between */
    CRL_HAS_TARGET = 64,
    CRL_HAS_ENERGY = 128
};
#define CRL_NO_UNIT INT64_MIN

typedef struct crl_unit {
    int64_t id;
    int64_t seen_by, detected_by; /* bit n: player n; CRL_AUTO to work them out from sight */
    int32_t type;
    int32_t owner; /* one that is no player's id is neutral */
    float x, y;
    float heading, turret_heading; /* CRL_AUTO for the way that it moves */
    float health, progress;        /* 0 to 1 */
    float shields;                 /* 0 to 1; CRL_AUTO for none */
    int32_t action;                /* CRL_AUTO for idle or move; or from crl_game_action */
    int32_t sight;                 /* map pixels; CRL_AUTO for its type's */
    uint32_t flags;
    float z;        /* map pixels above the ground */
    float scale;    /* of its art; 0 is the same as 1 */
    uint32_t tint;  /* 0xFFRRGGBB, which multiplies its colours; 0 for none */
    float energy;   /* with CRL_HAS_ENERGY: 0 to 1 */
    int64_t target; /* with CRL_HAS_TARGET: the id of the unit that it aims at. Otherwise that is guessed */
} crl_unit;

static inline crl_unit crl_make_unit(int64_t id, int32_t type, int32_t owner, float x, float y) {
    const crl_unit unit = {id, CRL_AUTO, CRL_AUTO, type,     owner, x, y, CRL_AUTO, CRL_AUTO, 1,
                           1,  CRL_AUTO, CRL_AUTO, CRL_AUTO, 0,     0, 1, 0,        0,        CRL_NO_UNIT};
    return unit;
}

typedef struct crl_frame {
    size_t size;
    crl_array units;  /* of crl_unit: all that now exist */
    crl_array deaths; /* of int64_t: ids that die now, and leave their scars */
    int32_t tick;     /* ticks rise, and may skip; a repeated one replaces the units and adds to the deaths */
} crl_frame;

/* The game is then at that tick. */
CRL_API crl_status crl_game_submit(crl_game* game, const crl_frame* frame);
/* One line of a feed, which can also hold creep, vision, effects, shapes, sprites, stats, labels and info. */
CRL_API crl_status crl_game_submit_json(crl_game* game, const char* line);
/* `time` is in ticks, and units glide between them. An opened game goes anywhere. A new one goes only forwards:
 * straight after a frame is submitted, it can still be drawn from the tick before that one on. */
CRL_API crl_status crl_game_seek(crl_game* game, double time);
/* The living units that a player plainly sees, by rising id. `count` is how many there are, even if fewer fit. */
CRL_API crl_status crl_game_get_units(crl_game* game, int32_t player, const crl_array* units, size_t* count);

enum { CRL_CRATER, CRL_BURN, CRL_BLOOD, CRL_FOOTPRINT };

/* At once. `heading` is for a footprint. Water, lava, cliffs and what is off the map keep no mark. */
CRL_API crl_status crl_game_add_scar(crl_game* game, int32_t kind, float x, float y, float radius, float heading);
/* As scars have left it. */
CRL_API crl_status crl_game_get_tile(crl_game* game, int32_t tile_x, int32_t tile_y, int32_t* kind);

/* Records a new game from here on; a null path only ends the recording. One that is running ends, unless the new
   file cannot be opened, and that plays the game to its last tick. Closing ends it too, but reports no error. */
CRL_API crl_status crl_game_record(crl_game* game, const char* path);

/* Of an opened game, as far as a player knew: JSON, as `craterline info --json` has it. The text is valid until the
 * next call of either. */
CRL_API crl_status crl_game_get_fights(crl_game* game, int32_t player, const char** json);
CRL_API crl_status crl_game_get_stats(crl_game* game, int32_t player, const char** json);

/* ---- Views ---- */

enum {
    CRL_TOP = 0,
    CRL_FIRST_PERSON = 1,
    CRL_MINIMAP = 2,  /* this and the next fill the picture, whatever its shape */
    CRL_WHOLE_MAP = 3 /* from above */
};

enum { CRL_ART, CRL_SYMBOLS }; /* the second is flat ground, and a glyph for each unit */

typedef struct crl_view {
    size_t size;
    crl_array selected; /* of int64_t: units that get a circle and a bar */
    int64_t unit;       /* to centre on or look out of, in place of x, y, heading and pitch; or CRL_NO_UNIT */
    int32_t kind;
    int32_t player; /* through whose fog; or CRL_EVERYTHING */
    int32_t width, height;
    float x, y;           /* the middle of the picture, or the eye */
    float zoom;           /* from above: 1, 1.5, 2, 3, 4, or 0.5, 0.25 and so on to 1/32 */
    float heading, pitch; /* in first person; a pitch of -90 looks straight down */
    float unused;
    float fov;      /* in first person: 10 to 150 degrees from side to side; 0 for the usual */
    int32_t style;  /* from above */
    int32_t labels; /* from above: 1 names the units */
    int32_t hud;    /* 1 adds the clock, the players' bars and the minimap */
} crl_view;

static inline crl_view crl_make_view(int32_t width, int32_t height, float x, float y) {
    const crl_view view = {sizeof(crl_view),
                           {NULL, 0, 0, 0},
                           CRL_NO_UNIT,
                           CRL_TOP,
                           CRL_EVERYTHING,
                           width,
                           height,
                           x,
                           y,
                           1,
                           0,
                           0,
                           0,
                           0,
                           CRL_ART,
                           0,
                           0};
    return view;
}

/* The image has the view's width and height. */
CRL_API crl_status crl_game_draw(crl_game* game, const crl_view* view, const crl_image* image);
/* The unit under a pixel of the view's picture, or CRL_NO_UNIT. */
CRL_API crl_status crl_game_pick(crl_game* game, const crl_view* view, int32_t x, int32_t y, int64_t* unit);
/* In first person, both give NaN where there is no answer: for the sky, and for what is behind the eye. */
CRL_API crl_status crl_game_to_map(crl_game* game, const crl_view* view, float x, float y, float* map_x, float* map_y);
CRL_API crl_status crl_game_to_screen(crl_game* game, const crl_view* view, float map_x, float map_y, float* x,
                                      float* y);

enum { CRL_NO_OWNER = -2, CRL_NO_TERRAIN = 255 };
enum { CRL_UNEXPLORED, CRL_EXPLORED, CRL_VISIBLE };

/* What each pixel of a view's picture shows, as numbers, row by row with no gap. They hold only what the view's player
 * knows. A plane that is null is left out. */
typedef struct crl_planes {
    size_t size;
    size_t pixels; /* that each has room for */
    /* Of the living, plainly seen unit that covers a half of the pixel or more: */
    int64_t* id;   /* or CRL_NO_UNIT */
    int32_t* type; /* or -1 */
    int8_t* owner; /* CRL_NEUTRAL, or CRL_NO_OWNER where there is no unit */
    float* health; /* or 0 */
    /* Of the ground there. The sky, and what is off the map, are as unexplored: */
    uint8_t* visibility;
    uint8_t* terrain; /* as scars have left it; CRL_NO_TERRAIN where it is unexplored */
    uint8_t* height;  /* its level, from 0 to 2; 0 where it is unexplored */
    uint8_t* creep;   /* 0 or 1 */
    /* In map pixels. In first person: along the line of sight, and infinite for the sky. In other views: down to the
     * ground's level from 256 above level 0. */
    float* depth;
} crl_planes;

CRL_API crl_status crl_game_get_planes(crl_game* game, const crl_view* view, const crl_planes* planes);

/* ---- Batches ---- */

/* Many games in one call, on several threads. The pixels are those of single calls. A refusal names the game. */
typedef struct crl_batch crl_batch;

/* `threads` is 0 for one, and -1 for one for each core. The games outlive it, and each call here uses them all. */
CRL_API crl_status crl_batch_new(crl_game* const* games, size_t count, int32_t threads, crl_batch** batch);
CRL_API void crl_batch_close(crl_batch* batch);

/* `units` and `deaths` have a row for each game, all of one length. An id of CRL_NO_UNIT pads a row, anywhere in it. */
typedef struct crl_frames {
    size_t size;
    crl_array ticks;  /* of int32_t: one, or one for each game */
    crl_array units;  /* of crl_unit */
    crl_array deaths; /* of int64_t */
} crl_frames;

/* If one row is refused, no game changes. */
CRL_API crl_status crl_batch_submit(crl_batch* batch, const crl_frames* frames);
/* `views` is of crl_view: one, or one for each game, all of one size. `image` is the first game's picture, but its
 * `bytes` hold them all. Each next one starts `step` bytes on; 0 for no gap. */
CRL_API crl_status crl_batch_draw(crl_batch* batch, const crl_array* views, const crl_image* image, size_t step);
/* In each plane the games follow one another. */
CRL_API crl_status crl_batch_get_planes(crl_batch* batch, const crl_array* views, const crl_planes* planes);

/* ---- Videos ---- */

/* Takes frames as they come. */
typedef struct crl_video crl_video;

/* `path` is an .mp4, a .webm or a .gif, which need the ffmpeg program on the PATH, or such as "frames/%05d.png". */
CRL_API crl_status crl_video_open(const char* path, double fps, crl_video** video);
/* Every frame has the size of the first. */
CRL_API crl_status crl_video_write(crl_video* video, const crl_image* image);
/* Only now does a video appear under its name. It takes no more frames. */
CRL_API crl_status crl_video_finish(crl_video* video);
/* Finishes it too, but cannot say whether that went well. */
CRL_API void crl_video_close(crl_video* video);

typedef struct crl_video_options {
    size_t size;
    double fps;                   /* 0 for 30 */
    double speed;                 /* times real time; 0 for 1 */
    int32_t first_tick, end_tick; /* up to but not including the second; 0 for the game's end */
    int32_t follows_action;       /* from above: glide to where most is happening, in place of the view's x and y */
} crl_video_options;

/* Of an opened game, which is then where it was. While the view's unit is out of sight, the camera waits where it last
 * was. `options` may be null. */
CRL_API crl_status crl_game_save_video(crl_game* game, const crl_view* view, const char* path,
                                       const crl_video_options* options);

/* ---- Web pages ---- */

typedef struct crl_page_options {
    size_t size;
    int32_t first_tick, end_tick; /* as for a video */
    int32_t finds_action;         /* start where most is happening, in place of the view's x and y */
    int32_t install_art;          /* 1 takes in a StarCraft install's art, which is not yours to pass on */
} crl_page_options;

/* One .html file that holds the whole viewer and the game. It starts with the view, whose size and `hud` do not count.
 * With a player in the view, it holds only what that player could know. Of a game that takes frames, it holds what the
 * latest recording has so far, or with none the present moment. `options` may be null. */
CRL_API crl_status crl_game_save_html(crl_game* game, const crl_view* view, const char* path,
                                      const crl_page_options* options);

/* ---- GUIs ---- */

typedef struct crl_gui crl_gui;

/* A .wnd file, with the images and strings of the folder that it lies in and of the art. `language` may be null. */
CRL_API crl_status crl_gui_open(crl_art* art, const char* path, const char* language, int32_t width, int32_t height,
                                crl_gui** gui);
CRL_API void crl_gui_close(crl_gui* gui);

enum { CRL_MOUSE_MOVE, CRL_MOUSE_PRESS, CRL_MOUSE_RELEASE, CRL_MOUSE_WHEEL, CRL_KEY_PRESS, CRL_KEY_RELEASE, CRL_TEXT };
enum { CRL_LEFT_BUTTON, CRL_MIDDLE_BUTTON, CRL_RIGHT_BUTTON };
/* Any other key is the character printed on it, in lower case. */
enum {
    CRL_KEY_BACKSPACE = 8,
    CRL_KEY_TAB = 9,
    CRL_KEY_ENTER = 13,
    CRL_KEY_ESCAPE = 27,
    CRL_KEY_DELETE = 127,
    CRL_KEY_LEFT = -1,
    CRL_KEY_RIGHT = -2,
    CRL_KEY_UP = -3,
    CRL_KEY_DOWN = -4,
    CRL_KEY_HOME = -5,
    CRL_KEY_END = -6,
    CRL_KEY_PAGE_UP = -7,
    CRL_KEY_PAGE_DOWN = -8
};
enum { CRL_SHIFT = 1, CRL_CONTROL = 2, CRL_ALT = 4, CRL_DOUBLE_CLICK = 8 };

typedef struct crl_event {
    size_t size;
    const char* text; /* what is typed, for CRL_TEXT */
    int32_t kind;
    int32_t x, y;  /* of the mouse */
    int32_t value; /* the button, the key, or the wheel's steps away from the user */
    uint32_t modifiers;
} crl_event;

/* `taken`, which may be null, is 0 when the event is for the world beneath. */
CRL_API crl_status crl_gui_input(crl_gui* gui, const crl_event* event, int32_t* taken);

/* Its text is valid until the next poll. */
typedef struct crl_message {
    size_t size;
    const char* name;   /* as Generals calls it, such as "GBM_SELECTED"; null when there is no more */
    const char* window; /* the part of its NAME after the colon */
    const char* text;   /* that the window shows */
    int32_t value;      /* a row, a slider's value, or whether it is now checked or focused */
} crl_message;

CRL_API crl_status crl_gui_poll(crl_gui* gui, crl_message* message);
CRL_API crl_status crl_gui_set_text(crl_gui* gui, const char* window, const char* text);
CRL_API crl_status crl_gui_show(crl_gui* gui, const char* window, int32_t shown);
/* Over what the image holds, laid out for its size. `seconds` have passed since the last time, for carets and tooltips.
 */
CRL_API crl_status crl_gui_draw(crl_gui* gui, const crl_image* image, double seconds);

#ifdef __cplusplus
}
#endif

#endif
