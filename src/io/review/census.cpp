#include "io/review/census.hpp"

namespace craterline {
namespace {

bool counts(const Unit& unit, PlayerMask seers, const Setting& setting, std::optional<PlayerId> viewer) {
    const UnitReport& report = unit.report;
    if (report.owner == neutral || report.type->spell || report.type->resource) { return false; }
    if (viewer && (seers & unit.detected_by & mask_of(*viewer)) == 0) { return false; }
    return !report.hallucination || !setting.confides(report.owner, viewer);
}

} // namespace

std::array<Headcount, limits::players> census_of(const Frame& frame, std::optional<PlayerId> viewer) {
    std::array<Headcount, limits::players> counted{};
    for (const Unit& unit : frame.units) {
        const UnitTraits& type = *unit.report.type;
        if (type.building || type.auxiliary || !counts(unit, unit.seen_by, frame.setting, viewer)) { continue; }
        Headcount& own = counted[unit.report.owner];
        ++(type.worker ? own.workers : own.army);
    }
    return counted;
}

bool is_a_known_loss(const PastUnit& death, const Setting& setting, std::optional<PlayerId> viewer) {
    return counts(death.unit, death.known_to, setting, viewer);
}

} // namespace craterline
