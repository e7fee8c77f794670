#include "art/sources/starcraft/script_runner.hpp"

#include <ranges>

#include <fmt/core.h>

#include "base/math/hash.hpp"

namespace craterline::starcraft {
namespace {

using enum Operation;

// Far above what the game's own scripts need.
constexpr int most_steps_a_tick = 2000;
constexpr std::size_t most_images = 48, most_sprites = 48;
constexpr int deepest_creation = 8;

constexpr int first_gas_smoke = 430;
constexpr int lifted_shadow_drop = 42; // map pixels

// Ground and air attacks look alike, and some scripts have only one of them.
Animation against_air(Animation animation) {
    if (animation == Animation::ground_attack) { return Animation::air_attack; }
    return animation == Animation::ground_attack_again ? Animation::air_attack_again : animation;
}

} // namespace

ScriptRunner::ScriptRunner(const Tables& tables, Images& images, int tileset, const AnimationRequest& request)
    : tables_(tables),
      images_(images),
      tileset_(tileset),
      lifted_(request.lifted),
      dice_(hash_position(request.image, request.variant)),
      steps_left_(most_steps_a_tick) {
    Sprite& subject = sprites_.emplace_back(Sprite{.direction = request.direction});
    add_image(subject, subject.images.end(), {.id = request.image, .is_main = true});
}

int ScriptRunner::address_of(const Running& image, Animation animation) const {
    return tables_.scripts->address_of(tables_.images[image.id].script, animation);
}

ScriptRunner::Running* ScriptRunner::main_of(Sprite& sprite) {
    const auto found = std::ranges::find(sprite.images, true, &Running::is_main);
    return found == sprite.images.end() ? nullptr : &*found;
}

int ScriptRunner::frame_count(int id) {
    const ArtImage* image = images_.image(id);
    return image ? static_cast<int>(image->frame_count()) : 0;
}

int ScriptRunner::roll(int count) {
    rolled_dice_ = true;
    return static_cast<int>(scramble(++dice_) % std::max(count, 1));
}

MapPoint ScriptRunner::point_of(const Running& image, int file, int index) {
    if (file > static_cast<int>(PointFile::shield)) { return image.offset; }
    const MapPoint point = images_.point(image.id, static_cast<PointFile>(file), image.base + image.facing, index);
    return image.offset + MapPoint{image.mirrored ? -point.x : point.x, point.y};
}

void ScriptRunner::turn(Running& image, int direction) const {
    if (!tables_.images[image.id].turns) { return; }
    image.mirrored = direction > direction_count / 2;
    image.facing = image.mirrored ? direction_count - direction : direction;
}

void ScriptRunner::face(int direction) {
    sprites_.front().direction = direction;
    for (Running& image : sprites_.front().images) { turn(image, direction); }
}

void ScriptRunner::refuse(Running& image, Error fault) {
    if (!fault_) { fault_ = std::move(fault); }
    image.address = 0;
}

void ScriptRunner::add_image(Sprite& sprite, Stack::iterator before, Running image) {
    if (sprite.images.size() >= most_images || depth_ >= deepest_creation) { return; }
    image.born = now_;
    turn(image, sprite.direction);
    ++depth_;
    begin({sprite, sprite.images.insert(before, image)}, address_of(image, Animation::init));
    --depth_;
}

void ScriptRunner::add_sprite(const Place& maker, int id, MapPoint offset, int rise) {
    if (sprites_.size() >= most_sprites) { return; }
    const bool grounded = rise == ScriptImage::on_ground || maker.sprite.rise == ScriptImage::on_ground;
    Sprite& sprite = sprites_.emplace_back(
        Sprite{.offset = maker.sprite.offset + offset,
               .rise = grounded ? ScriptImage::on_ground : std::clamp(maker.sprite.rise + rise, -8, 8),
               .direction = maker.sprite.direction});
    add_image(sprite, sprite.images.end(), {.id = tables_.sprites[id].image, .is_main = true});
}

void ScriptRunner::begin(const Place& place, int address) {
    place.image->address = address;
    place.image->wait = place.image->return_address = 0;
    run(place);
}

void ScriptRunner::start(Animation animation) {
    const bool dies = animation == Animation::death;
    attacking_ = against_air(animation) != animation;
    may_attack_again_ = false;
    steps_left_ = most_steps_a_tick;
    ++now_;
    Sprite& subject = sprites_.front();
    for (auto image = subject.images.begin(); image != subject.images.end(); ++image) {
        if (image->born == now_ || image->ended || (!dies && !tables_.images[image->id].plays_all)) { continue; }
        int address = address_of(*image, animation);
        if (address == 0) { address = address_of(*image, against_air(animation)); }
        if (address != 0) { begin({subject, image}, address); }
        if (address == 0 && dies) { image->ended = true; }
    }
}

void ScriptRunner::tick() {
    steps_left_ = most_steps_a_tick;
    ++now_;
    for (Sprite& sprite : sprites_) {
        for (auto image = sprite.images.begin(); image != sprite.images.end(); ++image) {
            if (image->born == now_) { continue; }
            if (image->wait > 0) {
                --image->wait;
            } else {
                run({sprite, image});
            }
        }
        sprite.images.remove_if([](const Running& image) { return image.ended; });
    }
    sprites_.remove_if([&](const Sprite& sprite) { return sprite.images.empty() && &sprite != &sprites_.front(); });
}

void ScriptRunner::run(const Place& place) {
    Running& image = *place.image;
    while (image.address != 0) {
        const int address = image.address;
        // One of the game's own scripts never waits, so this is no fault.
        if (--steps_left_ < 0) {
            image.address = 0;
            return;
        }
        const Result<Instruction> step = tables_.scripts->instruction_at(address);
        if (!step) { return refuse(image, step.error()); }
        image.address = step->next;
        const auto [first, second, third] = step->values;
        if (step->operation == Operation::wait) { return wait(image, first, address); }
        if (step->operation == wait_at_random) { return wait(image, first + roll(second - first + 1), address); }
        if (step->operation == wait_for_target && attacking_) {
            image.address = 0;
        } else if (!steer(place, *step) && !pose(place, *step)) {
            create(place, *step);
        }
    }
}

// Most scripts end in a wait that jumps to itself. Calling that a stop keeps its count out of the length of a loop.
void ScriptRunner::wait(Running& image, int ticks, int address_of_wait) {
    const Result<Instruction> next = tables_.scripts->instruction_at(image.address);
    if (next && next->operation == jump && next->values[0] == address_of_wait) {
        image.address = 0;
    } else {
        image.wait = std::max(ticks - 1, 0);
    }
}

bool ScriptRunner::steer(const Place& place, const Instruction& step) {
    Running& image = *place.image;
    const auto [first, second, third] = step.values;
    const auto jump_if = [&](bool taken, int address) { image.address = taken ? address : image.address; };
    switch (step.operation) {
        case jump: image.address = first; break;
        case call: image.return_address = std::exchange(image.address, first); break;
        case return_from_call: image.address = std::exchange(image.return_address, 0); break;
        case jump_at_random: jump_if(roll(256) <= first, second); break;
        case jump_unless_main: jump_if(!image.is_main, first); break;
        case jump_if_lifted: jump_if(lifted_, first); break;
        case jump_if_target_towards: // a unit faces its target
        case jump_if_facing:
            jump_if(std::abs(static_cast<std::int8_t>(place.sprite.direction * 8 - first)) < second, third);
            break;
        case wait_for_target: image.address = address_of(image, Animation::walking_to_idle); break;
        case Operation::may_attack_again: may_attack_again_ = true; break;
        case end:
            image.address = 0;
            image.ended = true;
            break;
        default: return false;
    }
    return true;
}

bool ScriptRunner::pose(const Place& place, const Instruction& step) {
    Running& image = *place.image;
    const auto [first, second, third] = step.values;
    const auto face_as_main = [&](auto base_from) {
        const Running* main = main_of(place.sprite);
        if (!main) { return; }
        image.base = std::min(base_from(*main), UINT16_MAX - direction_count);
        image.facing = main->facing;
        image.mirrored = main->mirrored;
    };
    const int value = first;
    switch (step.operation) {
        case frame: image.base = first; break;
        case frame_by_tileset:
            if (first + tileset_ < frame_count(image.id)) { image.base = first + tileset_; }
            break;
        case offset_x: image.offset.x = first; break;
        case offset_y: image.offset.y = first; break;
        case offset: image.offset = {first, second}; break;
        case mirror: image.mirrored = first != 0; break;
        case hide:
        case show: image.hidden = step.operation == hide; break;
        case follow_main: face_as_main([](const Running& main) { return main.base; }); break;
        case frame_facing_as_main: face_as_main([&](const Running&) { return value; }); break;
        case frame_set_of_main:
            face_as_main([&](const Running& main) { return main.base + value * frame_count(main.id); });
            break;
        case Operation::face:
            if (&place.sprite == &sprites_.front()) { face(first % direction_count); }
            break;
        default: return false;
    }
    return true;
}

void ScriptRunner::create(const Place& place, const Instruction& step) {
    Running& maker = *place.image;
    const auto [first, second, third] = step.values;
    const auto exists = [&](int id, int count, std::string_view what) {
        if (id < count) { return true; }
        refuse(maker, error_at_byte(
                          tables_.scripts->name(), step.next,
                          fmt::format("the instruction before this makes {} {}, and there are {}", what, id, count)));
        return false;
    };
    const auto image = [&](int id, bool above, MapPoint at, bool mounted = false) {
        if (!exists(id, image_count, "image")) { return; }
        add_image(place.sprite, above ? place.image : std::next(place.image),
                  {.id = id, .offset = at, .mounted = mounted});
    };
    const auto sprite = [&](int id, MapPoint at, int rise) {
        if (exists(id, sprite_count, "sprite")) { add_sprite(place, id, at, rise); }
    };
    const MapPoint given = maker.offset + MapPoint{second, third};
    const Operation operation = step.operation;
    switch (operation) {
        case image_above:
        case image_below: return image(first, operation == image_above, given);
        case mounted_image_above:
        case mounted_image_below: return image(first, operation == mounted_image_above, {}, true);
        case image_above_point:
        case image_below_point: return image(first, operation == image_above_point, point_of(maker, second, third));
        case next_image_below: return image(maker.id + 1, false, maker.offset + MapPoint{first, second});
        case gas_smoke:
            return image(first_gas_smoke + first, true, point_of(maker, static_cast<int>(PointFile::special), first));
        case sprite_above:
        case sprite_high:
        case sprite_above_walkable: return sprite(first, given, 1);
        case sprite_level: return sprite(first, given, 0);
        case sprite_below: return sprite(first, given, -1);
        case sprite_on_ground: return sprite(first, given, ScriptImage::on_ground);
        case sprite_at_point: return sprite(first, point_of(maker, second, 0), 1);
        default: break;
    }
}

Keyframe ScriptRunner::keyframe() {
    constexpr int special = static_cast<int>(PointFile::special);
    Keyframe keyframe;
    for (std::uint8_t number = 0; Sprite & sprite : sprites_) {
        const Running* main = main_of(sprite);
        const MapPoint mount = main ? point_of(*main, special, 0) : MapPoint{};
        if (number == 0) {
            keyframe.mount_x = static_cast<std::int16_t>(mount.x);
            keyframe.mount_y = static_cast<std::int16_t>(mount.y);
        }
        for (const Running& image : std::views::reverse(sprite.images)) {
            if (image.hidden) { continue; }
            MapPoint at = sprite.offset + (image.mounted ? mount : image.offset);
            if (lifted_ && tables_.images[image.id].mode == shadow_mode) { at.y += lifted_shadow_drop; }
            keyframe.images.push_back({static_cast<std::int16_t>(image.id), static_cast<std::int16_t>(at.x),
                                       static_cast<std::int16_t>(at.y),
                                       static_cast<std::uint16_t>(image.base + image.facing), number,
                                       static_cast<std::int8_t>(sprite.rise), image.mirrored});
        }
        ++number;
    }
    return keyframe;
}

std::string ScriptRunner::state() const {
    std::string state(1, may_attack_again_ ? 1 : 0);
    const auto add = [&](std::initializer_list<int> values) {
        state.append(reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(int));
    };
    for (const Sprite& sprite : sprites_) {
        add({-1, sprite.offset.x, sprite.offset.y, sprite.direction});
        for (const Running& image : sprite.images) {
            add({image.id, image.address, image.return_address, image.wait, image.base, image.facing, image.offset.x,
                 image.offset.y, (image.mirrored ? 1 : 0) + (image.hidden ? 2 : 0)});
        }
    }
    return state;
}

} // namespace craterline::starcraft
