#include "io/recording/frame_changes.hpp"

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "io/recording/stored_setting.hpp"
#include "io/recording/tile_changes.hpp"

namespace craterline::recording {
namespace {

Bytes bytes_in(const flatbuffers::Vector<std::uint8_t>* field) {
    return field ? Bytes(field->data(), field->size()) : Bytes();
}

void fill_report(Unit& unit) { unit.report.at = unit.now.at; }

// For a frame that does not say, the safe side: no outsider saw an action begin, or sees a unit glide into their fog.
void assume_what_was_missed(Frame& frame) {
    for (Unit& unit : frame.units) {
        const PlayerMask outsiders = ~frame.setting.side_of(unit.report.owner);
        unit.missed.action_start = outsiders;
        unit.missed.next = outsiders & ~seeing_any(frame.visible, tiles_of(*unit.report.type, unit.next.at));
    }
}

} // namespace

bool FrameEncoder::append_change(const Frame& now, ByteBuffer& to) {
    FrameRows rows;
    bool fits = true;
    const auto write = [&](const auto& items, Rows& list) {
        for (const auto& item : items) { writer_.write(item, list.values); }
        fits = fits && list.size() <= limits::recorded_rows;
    };
    rows.units.values.reserve(now.units.size() * rows.units.width);
    write(now.units, rows.units);
    write(now.dying, rows.dying);
    write(now.remembered, rows.remembered);
    write(now.effects, rows.effects);
    write(now.sprites, rows.sprites);
    for (const RawSprite& sprite : now.sprites) { write(sprite.images, rows.images); }
    write(now.shapes, rows.shapes);
    write(now.notes, rows.notes);
    write(now.stats, rows.stats);

    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<stored::Type>> new_types;
    for (const UnitTraits* type : std::exchange(writer_.new_types, {})) {
        new_types.push_back(store_type(builder, *type));
    }
    const auto types = new_types.empty() ? 0 : builder.CreateVector(new_types);
    const auto texts =
        writer_.new_texts.empty() ? 0 : builder.CreateVectorOfStrings(std::exchange(writer_.new_texts, {}));
    const auto store = [&](const ByteBuffer& bytes) { return bytes.empty() ? 0 : builder.CreateVector(bytes); };
    const auto list = [&](Rows FrameRows::* which) { return store(list_change(rows_.*which, rows.*which)); };
    // In a list, because arguments are worked out in an order that differs between compilers.
    const std::array parts{store(unit_change(rows_.units, rows.units, now.tick)),
                           list(&FrameRows::dying),
                           list(&FrameRows::remembered),
                           list(&FrameRows::effects),
                           list(&FrameRows::sprites),
                           list(&FrameRows::images),
                           list(&FrameRows::shapes),
                           store(tile_change(tiles_, now)),
                           store(scars_.change_to(now))};
    const auto notes = list(&FrameRows::notes);
    const auto stats = list(&FrameRows::stats);
    builder.FinishSizePrefixed(std::apply(
        [&](auto... part) {
            return stored::CreateChange(builder, now.tick, now.next_tick, types, texts, part...,
                                        now.tick - now.units_tick, notes, stats);
        },
        parts));
    append_bytes(to, {builder.GetBufferPointer(), builder.GetSize()});
    rows_ = std::move(rows);
    return fits;
}

Change Change::take(Bytes& changes, Faults& faults) {
    const std::size_t size = changes.size() < 4 ? SIZE_MAX : std::size_t{4} + load_u32(changes.data());
    if (size > changes.size() || size % 4 != 0 ||
        !flatbuffers::Verifier(changes.data(), size).VerifySizePrefixedBuffer<stored::Change>(nullptr)) {
        faults.refuse("a frame does not follow the schema");
        return {};
    }
    const Bytes bytes = std::exchange(changes, changes.subspan(size)).first(size);
    return {bytes, flatbuffers::GetSizePrefixedRoot<stored::Change>(bytes.data())->tick()};
}

void FrameDecoder::apply(const Change& change, Faults& faults) {
    const stored::Change& root = *flatbuffers::GetSizePrefixedRoot<stored::Change>(change.bytes.data());
    frame_.tick = static_cast<Tick>(faults.within(root.tick(), frame_.tick, limits::last_tick, "a tick"));
    frame_.next_tick =
        static_cast<Tick>(faults.within(root.next_tick(), frame_.tick, limits::last_tick, "the next tick"));
    tells_what_was_missed_ = root.glided() != -1;
    const Value glided = faults.within(root.glided(), -1, frame_.tick, "the time since the units were listed");
    frame_.units_tick = frame_.tick - std::max(static_cast<Tick>(glided), 0);
    UnitTypes& types = *frame_.setting.types;
    names_.table = &types;
    for (std::size_t i = 0; i < flatbuffers::VectorLength(root.types()) && !faults.first(); ++i) {
        names_.types.push_back(&types.define(traits_of(*root.types()->Get(i), faults)));
        faults.within(static_cast<Value>(types.size()), 0, limits::recorded_types, "the count of types");
    }
    for (std::size_t i = 0; i < flatbuffers::VectorLength(root.texts()) && !faults.first(); ++i) {
        faults.within(root.texts()->Get(i)->size(), 0, limits::shape_text_bytes, "a text's length");
        names_.texts.push_back(root.texts()->Get(i)->str());
    }
    apply_unit_change(bytes_in(root.units()), rows_.units, frame_.tick, faults);
    apply_list_change(bytes_in(root.dying()), rows_.dying, faults);
    apply_list_change(bytes_in(root.remembered()), rows_.remembered, faults);
    apply_list_change(bytes_in(root.effects()), rows_.effects, faults);
    apply_list_change(bytes_in(root.sprites()), rows_.sprites, faults);
    apply_list_change(bytes_in(root.images()), rows_.images, faults);
    apply_list_change(bytes_in(root.shapes()), rows_.shapes, faults);
    apply_list_change(bytes_in(root.notes()), rows_.notes, faults);
    apply_list_change(bytes_in(root.stats()), rows_.stats, faults);
    faults.within(static_cast<Value>(rows_.stats.size()), 0, limits::players * limits::stat_names,
                  "the count of stats");
    apply_tile_change(bytes_in(root.tiles()), frame_, faults);
    scars_.apply(bytes_in(root.scars()), frame_, faults);
}

void FrameDecoder::copy_to(Frame& frame, Faults& faults) const {
    Frame whole = frame_;
    const auto read = [&](const Rows& rows, auto& items) {
        items.resize(rows.size());
        RowReader reader(rows.values.data(), names_, faults);
        for (auto& item : items) { columns(reader, item); }
    };
    std::vector<RawImage> images;
    read(rows_.units, whole.units);
    read(rows_.dying, whole.dying);
    read(rows_.remembered, whole.remembered);
    read(rows_.effects, whole.effects);
    read(rows_.sprites, whole.sprites);
    read(rows_.images, images);
    read(rows_.shapes, whole.shapes);
    read(rows_.notes, whole.notes);
    read(rows_.stats, whole.stats);

    std::ranges::for_each(whole.units, fill_report);
    std::ranges::for_each(whole.dying, fill_report, &PastUnit::unit);
    std::ranges::for_each(whole.remembered, fill_report, &PastUnit::unit);
    if (!std::ranges::is_sorted(whole.units, {}, &Unit::id)) { return faults.refuse("the units are out of order"); }
    std::span<const RawImage> left = images;
    for (RawSprite& sprite : whole.sprites) {
        if (sprite.images.size() > left.size()) { return faults.refuse("a sprite's images are missing"); }
        std::ranges::copy(left.first(sprite.images.size()), sprite.images.begin());
        left = left.subspan(sprite.images.size());
    }
    const auto latest = [](const Unit& unit) {
        return std::max({unit.action_since, unit.cloak_since, unit.burrow_since});
    };
    const auto is_ahead = [&](Tick tick) { return tick > whole.tick; };
    const auto lies_ahead = [&](const PastUnit& past) { return is_ahead(past.tick) || latest(past.unit) > past.tick; };
    if (std::ranges::any_of(whole.units, is_ahead, latest) ||
        std::ranges::any_of(whole.effects, is_ahead, &Effect::since) || std::ranges::any_of(whole.dying, lies_ahead) ||
        std::ranges::any_of(whole.remembered, lies_ahead)) {
        faults.refuse("something begins after the frame that holds it");
    }
    if (faults.first()) { return; }
    if (!tells_what_was_missed_) { assume_what_was_missed(whole); }
    frame = std::move(whole);
}

} // namespace craterline::recording
