// A game as test_bots.py sends it to standard input: a letter and some numbers on each line.
#pragma once

#include <iostream>
#include <vector>

namespace trace {

struct Unit {
    int id, type, slot, x, y, heading, turret_heading, hp, max_hp, shields, max_shields, energy, building, completed,
        order, moving, cooldown, flying, burrowed, hallucination, cloaked, visible_to, detected_by, target, loaded;
};
struct Image {
    int type, frame, flipped, x, y, mode, hidden;
};
struct Sprite {
    int unit, slot, elevation, x, y, turret, visible_to;
    std::vector<Image> images;
};
struct Tile {
    int walkable, level, creep, visible_to;
};
struct Death {
    int id, destroyed;
};

template <class... Numbers>
void read(Numbers&... numbers) {
    (std::cin >> ... >> numbers);
}

struct Frame {
    int number = 0, width = 0, height = 0;
    std::vector<int> slots;
    std::vector<Tile> tiles;
    std::vector<Unit> units;
    std::vector<Sprite> sprites;
    std::vector<Death> deaths;
    bool fails = false;

    std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    }
    const Tile& tile(int x, int y) const { return tiles.at(index(x, y)); }

    // The units and sprites stay, unless `N` starts them anew.
    bool next() {
        deaths.clear();
        for (char kind = 0; std::cin >> kind;) {
            if (kind == 'F') { return static_cast<bool>(std::cin >> number); }
            take(kind);
        }
        return false;
    }

private:
    void take(char kind) {
        int x = 0;
        int y = 0;
        if (kind == 'M') {
            read(width, height);
            tiles.assign(index(0, height), {});
        } else if (kind == 'P') {
            read(slots.emplace_back());
        } else if (kind == 'T' || kind == 'C' || kind == 'V') {
            read(x, y);
            Tile& own = tiles.at(index(x, y));
            kind == 'T' ? read(own.walkable, own.level) : read(kind == 'C' ? own.creep : own.visible_to);
        } else if (kind == 'N') {
            units.clear();
            sprites.clear();
        } else if (kind == 'U') {
            Unit& u = units.emplace_back();
            read(u.id, u.type, u.slot, u.x, u.y, u.heading, u.turret_heading, u.hp, u.max_hp, u.shields, u.max_shields,
                 u.energy, u.building, u.completed, u.order, u.moving, u.cooldown, u.flying, u.burrowed,
                 u.hallucination, u.cloaked, u.visible_to, u.detected_by, u.target, u.loaded);
        } else if (kind == 'S') {
            Sprite& s = sprites.emplace_back();
            read(s.unit, s.slot, s.elevation, s.x, s.y, s.turret, s.visible_to);
        } else if (kind == 'I') {
            Image& i = sprites.back().images.emplace_back();
            read(i.type, i.frame, i.flipped, i.x, i.y, i.mode, i.hidden);
        } else if (kind == 'D') {
            Death& death = deaths.emplace_back();
            read(death.id, death.destroyed);
        } else {
            fails = true;
        }
    }
};

} // namespace trace
