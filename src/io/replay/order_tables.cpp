#include "io/replay/order_tables.hpp"

#include <array>
#include <span>

#include <fmt/core.h>

namespace craterline::replays {
namespace {

struct Named {
    int id;
    std::string_view name;
};

// clang-format off
constexpr auto building_kinds = std::to_array<BuildingKind>({
    {106, {4, 3}, 1800}, {107, {2, 2}, 600}, {108, {2, 2}, 1200}, {109, {3, 2}, 600}, {110, {4, 2}, 600},
    {111, {4, 3}, 1200}, {112, {3, 2}, 1200}, {113, {4, 3}, 1200}, {114, {4, 3}, 1050}, {115, {2, 2}, 600},
    {116, {4, 3}, 900}, {117, {2, 2}, 600}, {118, {2, 2}, 600}, {120, {2, 2}, 600}, {122, {4, 3}, 900},
    {123, {3, 2}, 1200}, {124, {2, 2}, 450}, {125, {3, 2}, 450}, {131, {4, 3}, 1800}, {132, {4, 3}, 1500, 131},
    {133, {4, 3}, 1800, 132}, {134, {2, 2}, 600}, {135, {3, 2}, 600}, {136, {4, 2}, 900}, {137, {2, 2},
    1800, 141}, {138, {3, 2}, 900}, {139, {3, 2}, 600}, {140, {3, 2}, 1200}, {141, {2, 2}, 1800}, {142, {3, 2},
    1200}, {143, {2, 2}, 300}, {144, {2, 2}, 300, 143}, {146, {2, 2}, 300, 143}, {149, {4, 2}, 600}, {154, {4, 3},
    1800}, {155, {3, 2}, 1200}, {156, {2, 2}, 450}, {157, {4, 2}, 600}, {159, {3, 2}, 450}, {160, {4, 3}, 900},
    {162, {2, 2}, 750}, {163, {3, 2}, 900}, {164, {3, 2}, 900}, {165, {3, 2}, 900}, {166, {3, 2}, 600},
    {167, {4, 3}, 1050}, {169, {3, 2}, 900}, {170, {3, 2}, 900}, {171, {3, 2}, 450}, {172, {3, 2}, 450}});

constexpr auto research_names = std::to_array<Named>({
    {0, "Stim Packs"}, {1, "Lockdown"}, {2, "EMP Shockwave"}, {3, "Spider Mines"}, {5, "Siege Mode"},
    {7, "Irradiate"}, {8, "Yamato Gun"}, {9, "Cloaking Field"}, {10, "Personnel Cloaking"}, {11, "Burrowing"},
    {13, "Spawn Broodlings"}, {15, "Plague"}, {16, "Consume"}, {17, "Ensnare"}, {19, "Psionic Storm"},
    {20, "Hallucination"}, {21, "Recall"}, {22, "Stasis Field"}, {24, "Restoration"}, {25, "Disruption Web"},
    {27, "Mind Control"}, {30, "Optical Flare"}, {31, "Maelstrom"}, {32, "Lurker Aspect"}});

constexpr auto upgrade_names = std::to_array<Named>({
    {0, "Infantry Armor"}, {1, "Vehicle Plating"}, {2, "Ship Plating"}, {3, "Carapace"}, {4, "Flyer Carapace"},
    {5, "Ground Armor"}, {6, "Air Armor"}, {7, "Infantry Weapons"}, {8, "Vehicle Weapons"}, {9, "Ship Weapons"},
    {10, "Melee Attacks"}, {11, "Missile Attacks"}, {12, "Flyer Attacks"}, {13, "Ground Weapons"},
    {14, "Air Weapons"}, {15, "Plasma Shields"}, {16, "U-238 Shells"}, {17, "Ion Thrusters"},
    {19, "Titan Reactor"}, {20, "Ocular Implants"}, {21, "Moebius Reactor"}, {22, "Apollo Reactor"},
    {23, "Colossus Reactor"}, {24, "Ventral Sacs"}, {25, "Antennae"}, {26, "Pneumatized Carapace"},
    {27, "Metabolic Boost"}, {28, "Adrenal Glands"}, {29, "Muscular Augments"}, {30, "Grooved Spines"},
    {31, "Gamete Meiosis"}, {32, "Metasynaptic Node"}, {33, "Singularity Charge"}, {34, "Leg Enhancements"},
    {35, "Scarab Damage"}, {36, "Reaver Capacity"}, {37, "Gravitic Drive"}, {38, "Sensor Array"},
    {39, "Gravitic Boosters"}, {40, "Khaydarin Amulet"}, {41, "Apial Sensors"}, {42, "Gravitic Thrusters"},
    {43, "Carrier Capacity"}, {44, "Khaydarin Core"}, {47, "Argus Jewel"}, {49, "Argus Talisman"},
    {51, "Caduceus Reactor"}, {52, "Chitinous Plating"}, {53, "Anabolic Synthesis"}, {54, "Charon Boosters"}});
// clang-format on

std::string name_among(std::span<const Named> names, int id, std::string_view kind) {
    const auto found = std::ranges::find(names, id, &Named::id);
    return found == names.end() ? fmt::format("{} {}", kind, id) : std::string(found->name);
}

} // namespace

const BuildingKind* building_kind(int type) {
    const auto found = std::ranges::find(building_kinds, type, &BuildingKind::type);
    return found == building_kinds.end() ? nullptr : &*found;
}

const BuildingKind* first_building_of(int race) {
    constexpr std::array types{131, 106, 154};
    return race >= 0 && race < std::ssize(types) ? building_kind(types[race]) : nullptr;
}

std::string research_name(int id) { return name_among(research_names, id, "Research"); }
std::string upgrade_name(int id) { return name_among(upgrade_names, id, "Upgrade"); }

} // namespace craterline::replays
