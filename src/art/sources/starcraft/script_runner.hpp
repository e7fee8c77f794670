#pragma once

#include <list>
#include <utility>

#include "art/sources/starcraft/images.hpp"
#include "art/sources/starcraft/keyframes.hpp"

namespace craterline::starcraft {

// Runs the scripts of one sprite, and of the sprites that they make, tick by tick as the game does. It never turns or
// moves a unit, since that is the simulation's to report.
class ScriptRunner {
public:
    // The tables can pose.
    ScriptRunner(const Tables& tables, Images& images, int tileset, const AnimationRequest& request);

    void start(Animation animation);
    void face(int direction);
    void tick();

    Keyframe keyframe();
    // Equal whenever the same would follow, but for the dice.
    std::string state() const;
    bool may_attack_again() const { return may_attack_again_; }
    // Since it was last asked.
    bool rolled_dice() { return std::exchange(rolled_dice_, false); }
    // The first fault in a script. Its image has stopped there.
    const std::optional<Error>& fault() const { return fault_; }

private:
    struct Running {
        int id = 0;
        int address = 0, return_address = 0; // 0 once it has stopped for good
        int wait = 0;
        int base = 0, facing = 0; // their sum is the frame
        MapPoint offset;
        bool mirrored = false, hidden = false, mounted = false, is_main = false, ended = false;
        int born = 0; // the tick
    };
    using Stack = std::list<Running>; // front first
    struct Sprite {
        Stack images;
        MapPoint offset;
        int rise = 0, direction = 0;
    };
    struct Place {
        Sprite& sprite;
        Stack::iterator image;
    };

    void add_image(Sprite& sprite, Stack::iterator before, Running image);
    void add_sprite(const Place& maker, int id, MapPoint offset, int rise);
    void turn(Running& image, int direction) const;
    void begin(const Place& place, int address);
    void run(const Place& place);
    // These are false for an instruction of another kind.
    bool steer(const Place& place, const Instruction& step);
    bool pose(const Place& place, const Instruction& step);
    void create(const Place& place, const Instruction& step);
    void wait(Running& image, int ticks, int address_of_wait);
    void refuse(Running& image, Error fault);
    int address_of(const Running& image, Animation animation) const;
    MapPoint point_of(const Running& image, int file, int index);
    static Running* main_of(Sprite& sprite);
    int frame_count(int id);
    int roll(int count);

    const Tables& tables_;
    Images& images_;
    int tileset_;
    bool lifted_;
    std::list<Sprite> sprites_; // the first is the subject
    std::uint32_t dice_;
    int now_ = 0, steps_left_ = 0, depth_ = 0;
    bool attacking_ = false, may_attack_again_ = false, rolled_dice_ = false;
    std::optional<Error> fault_;
};

} // namespace craterline::starcraft
