// A stand-in for the part of BWAPI 4.4 that a feed needs, with its traps. It is none of that project's code.
#pragma once

#include <list>
#include <stdexcept>
#include <string>
#include <unordered_set>

#include "trace.hpp"

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): BWAPI's names
namespace BWAPI {

namespace Flag {
constexpr int CompleteMapInformation = 0;
}
namespace EventType {
enum Enum : unsigned char { MatchFrame = 2, UnitDestroy = 13 };
}

struct Position {
    int x, y;
    bool isValid() const { return x < 32000; }
};
struct Order {
    int id;
    int getID() const { return id; }
};
struct Color {
    int rgb;
    int red() const { return rgb >> 16; }
    int green() const { return rgb >> 8 & 255; }
    int blue() const { return rgb & 255; }
};
struct UnitType {
    const trace::Unit* of;
    int getID() const { return isMineralField() ? 176 : of->type; }
    int maxHitPoints() const { return of->max_hp; }
    int maxShields() const { return of->max_shields; }
    int maxEnergy() const { return of->energy < 0 ? 0 : 200; }
    int buildTime() const { return 1000; }
    int sightRange() const { return 224; }
    bool isBuilding() const { return of->building != 0; }
    bool isMineralField() const { return of->type >= 176 && of->type <= 178; }
};

struct PlayerInterface {
    int id, slot;
    std::string name;
    bool observes = false;

    int getID() const { return id; }
    bool isNeutral() const { return slot == 11; }
    bool isObserver() const { return observes; }
    std::string getName() const { return name; }
    Color getColor() const { return {id == 0 ? 0xF40404 : 0x0C48CC}; }
    int sightRange(UnitType type) const { return type.sightRange(); }
    int minerals() const { return 50 + slot; }
    int gas() const { return 8; }
    int supplyUsed() const { return 9; }
    int supplyTotal() const { return 20; }
};
using Player = PlayerInterface*;

struct UnitInterface {
    trace::Unit row;
    Player owner = nullptr;
    Player fogged = nullptr; // who plays without complete information
    UnitInterface* target = nullptr;

    bool is_foreign() const { return fogged != nullptr && owner != fogged; }
    int getID() const { return row.id; }
    bool exists() const { return true; }
    UnitType getType() const { return {&row}; }
    Player getPlayer() const { return owner; }
    Position getPosition() const { return {row.x, row.y}; }
    double getAngle() const { return (row.heading + 192) % 256 * 3.14159265358979 / 128; }
    bool isDetected() const { return fogged == nullptr || !is_foreign() || (row.detected_by >> fogged->slot & 1) != 0; }
    int getHitPoints() const { return isDetected() ? row.hp : 0; }
    int getShields() const { return row.shields; }
    int getEnergy() const { return is_foreign() ? 0 : row.energy; }
    int getResources() const { return 750; }
    bool isCompleted() const { return row.completed != 0; }
    int getRemainingBuildTime() const { return isCompleted() || is_foreign() ? 0 : 750; }
    Order getOrder() const { return {isDetected() ? row.order : 190}; }
    UnitInterface* getOrderTarget() const { return target; }
    int getGroundWeaponCooldown() const { return row.cooldown; }
    int getAirWeaponCooldown() const { return 0; }
    bool isAttacking() const { return false; }
    bool isMoving() const { return row.moving != 0; }
    bool isTraining() const { return false; }
    bool isResearching() const { return row.order == 75; }
    bool isUpgrading() const { return false; }
    bool isFlying() const { return row.flying != 0; }
    bool isCloaked() const { return row.cloaked != 0; }
    bool isBurrowed() const { return row.burrowed != 0; }
    bool isHallucination() const { return row.hallucination != 0 && !is_foreign(); }
    bool isLoaded() const { return row.loaded != 0; }
    bool isVisible(Player player) const {
        if (player->isNeutral()) { throw std::out_of_range("the neutral player has no sight"); }
        return (fogged == nullptr || player == fogged) && (row.visible_to >> player->slot & 1) != 0;
    }
};
using Unit = UnitInterface*;
struct Unitset : std::unordered_set<Unit> {};
struct Playerset : std::unordered_set<Player> {};

struct Event {
    EventType::Enum type;
    Unit unit;
    EventType::Enum getType() const { return type; }
    Unit getUnit() const { return unit; }
};

struct Game {
    const trace::Frame* now = nullptr;
    std::string map_path;
    Player me = nullptr;
    Playerset players;
    Unitset units;
    std::list<Event> events;

    int getFrameCount() const { return now->number; }
    bool isFlagEnabled(int flag) const { return flag == Flag::CompleteMapInformation && me == nullptr; }
    const Playerset& getPlayers() const { return players; }
    Player self() const { return me; }
    const Unitset& getAllUnits() const {
        if (now->fails) { throw std::runtime_error("the game has gone"); }
        return units;
    }
    const std::list<Event>& getEvents() const { return events; }
    int mapWidth() const { return now->width; }
    int mapHeight() const { return now->height; }
    std::string mapPathName() const { return map_path; }
    int getGroundHeight(int x, int y) const { return 2 * now->tile(x, y).level + x % 2; }
    bool isWalkable(int x, int y) const {
        return y / 4 < now->height - 1 && x % 4 < 2 * now->tile(x / 4, y / 4).walkable;
    }
    bool isBuildable(int x, int y) const { return y < now->height - 1 && now->tile(x, y).walkable == 2; }
    bool isVisible(int x, int y) const {
        return (now->tile(x, y).visible_to & (me == nullptr ? 255 : 1 << me->slot)) != 0;
    }
    bool hasCreep(int x, int y) const { return now->tile(x, y).creep != 0 && (me == nullptr || isVisible(x, y)); }
};

} // namespace BWAPI
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)
