#include "game/hud/bar/descriptions.hpp"

#include <fmt/core.h>

#include "game/sim/systems.hpp"

namespace craterline {
namespace {

// "7 +2"
std::string with_bonus(double own, double bonus) {
    return bonus == 0 ? fmt::format("{:g}", own) : fmt::format("{:g} +{:g}", own, bonus);
}

double in_tiles(int pixels) { return round_to_int(10.0 * pixels / tile_side) / 10.0; }

const char* icon_of(const sim::Bonus& upgrade) {
    if (upgrade.damage != 0) { return "IconDamage"; }
    if (upgrade.armour != 0) { return "IconArmour"; }
    return upgrade.range != 0 ? "IconRange" : "IconSpeed";
}

const char* reach_of(const sim::Weapon& weapon) {
    if (!weapon.hits_air) { return "HitsGround"; }
    return weapon.hits_ground ? "HitsBoth" : "HitsAir";
}

} // namespace

std::string Descriptions::picture_of(const sim::Kind& kind, PlayerId owner) const {
    if (kind.role == sim::Role::upgrade) { return icon_of(kind.upgrade); }
    const Player* const player = match_.frame().setting.player(owner);
    return context_.portrait(kind.traits, player ? player->color : neutral_color);
}

std::string Descriptions::with_key(const std::string& title, std::optional<Hotkey> key) const {
    const std::string name = key ? context_.key_name(*key) : "";
    return name.empty() ? title : fmt::format("{} ({})", title, name);
}

std::string Descriptions::price_of(const sim::Kind& kind) const {
    std::string price = fmt::format("{} {}", kind.ore, text("Crystals"));
    if (kind.gas > 0) { price += fmt::format(", {} {}", kind.gas, text("GasUnit")); }
    if (kind.supply > 0) { price += fmt::format(", {} {}", kind.supply, text("SupplyUnit")); }
    return fmt::format("{}, {} s", price, kind.ticks / sim::ticks_a_second);
}

std::string Descriptions::range_of(const sim::Entity& known) const {
    const sim::Weapon& weapon = match_.game().kind_of(known).weapon;
    if (weapon.range < tile_side) { return text("Melee"); }
    return fmt::format(
        "{} {}{}", text("Range"), weapon.least_range > 0 ? fmt::format("{:g}–", in_tiles(weapon.least_range)) : "",
        with_bonus(in_tiles(weapon.range), in_tiles(sim::range_of(match_.game(), known) - weapon.range)));
}

// An enemy's upgrades are a secret.
std::string Descriptions::arms_of(int index, PlayerId owner) const {
    const sim::Kind& kind = match_.rules().kinds[index];
    const sim::Entity known{.kind = index, .owner = match_.state().are_allies(player_, owner) ? owner : neutral};
    const sim::Bonus& bonus = match_.game().bonus_of(known.owner, kind);
    std::string arms = fmt::format("{} {}", text("Armour"), with_bonus(kind.armour, bonus.armour));
    if (kind.speed > 0) {
        arms += fmt::format("    {} {:g}", text("Speed"), in_tiles(kind.speed * sim::ticks_a_second / sim::fine));
        if (bonus.speed_percent != 0) { arms += fmt::format(" +{}%", bonus.speed_percent); }
    }
    const sim::Weapon& weapon = kind.weapon;
    if (weapon.damage == 0) { return arms; }
    return fmt::format("{}\n{} {} {} {:.1f} s{}\n{}, {}", arms, text("Damage"), with_bonus(weapon.damage, bonus.damage),
                       text("Every"), 1.0 * weapon.cooldown / sim::ticks_a_second,
                       weapon.splash > 0 ? ", " + text("Splash") : "", range_of(known), text(reach_of(weapon)));
}

std::string Descriptions::facts_of(int index) const {
    const sim::Kind& kind = match_.rules().kinds[index];
    if (kind.role == sim::Role::upgrade) { return ""; }
    std::string facts = fmt::format("{} {}", text("Health"), kind.health);
    if (kind.shields > 0) { facts += fmt::format("    {} {}", text("Shields"), kind.shields); }
    return facts + "\n" + arms_of(index, player_);
}

std::string Descriptions::stats_of(const SeenUnit& unit) const {
    const sim::Kind& kind = match_.rules().kinds[unit.type->index];
    const sim::Entity* const entity = match_.state().entity(unit.id);
    const bool is_own = entity != nullptr && entity->owner == player_;
    std::string left = entity ? fmt::format("{} {}", entity->amount, text("Left")) : "";
    if (kind.role == sim::Role::ore || kind.role == sim::Role::vent) { return left; }
    const auto share_of = [](float share, int whole) { return round_to_int(share * static_cast<float>(whole)); };
    std::string stats = fmt::format("{} {}/{}", text("Health"),
                                    is_own ? entity->health : share_of(unit.health, kind.health), kind.health);
    if (unit.shields) {
        stats += fmt::format("    {} {}/{}", text("Shields"), share_of(*unit.shields, kind.shields), kind.shields);
    }
    stats += "\n" + arms_of(static_cast<int>(unit.type->index), unit.owner);
    return is_own && kind.role == sim::Role::refinery ? stats + "\n" + left : stats;
}

Tip Descriptions::tip_for(const SeenUnit& unit) const {
    return {.title = unit.type->label, .facts = stats_of(unit), .hint = match_.rules().kinds[unit.type->index].hint};
}

Tip Descriptions::tip_for(const CardButton& button) const {
    Tip tip;
    if (button.makes()) {
        const sim::Kind& kind = match_.rules().kinds[button.command.value];
        tip = {with_key(kind.traits.label, button.key), price_of(kind), facts_of(button.command.value), kind.hint};
    } else {
        tip = {.title = with_key(text(button.name), button.key), .hint = text(button.name + "Hint")};
    }
    tip.lack = lack_of(button);
    return tip;
}

std::string Descriptions::lack_of(const CardButton& button) const {
    if (button.lack == sim::Refusal::needs_building && button.needs) {
        return fmt::format("{} {}", text("Needs"), match_.rules().kinds[*button.needs].traits.label);
    }
    return button.lack ? text(std::string(sim::refusal_names[static_cast<std::size_t>(*button.lack)])) : "";
}

} // namespace craterline
