// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_LANES
#undef CRATERLINE_SOLID_LANES
#else
#define CRATERLINE_SOLID_LANES
#endif

#include "draw/mesh/shaders/float_lanes.hpp"
#include "draw/solid/tile_passes.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

using namespace models::HWY_NAMESPACE;
namespace hn = hwy::HWY_NAMESPACE;

// Words in lanes, and how they get there from memory.

struct alignas(32) IntRow {
    std::array<std::int32_t, lane_count> values;
};
HWY_INLINE IntRow stored(Ints lanes) {
    IntRow row;
    hn::StoreU(lanes, IntTag(), row.values.data());
    return row;
}
HWY_INLINE Ints words(std::uint32_t all) { return ints(static_cast<int>(all)); }
HWY_INLINE Floats as_floats(Ints bits) { return hn::BitCast(FloatTag(), bits); }
HWY_INLINE Ints as_words(Floats value) { return hn::BitCast(IntTag(), value.lanes); }
HWY_INLINE Ints load_words(const void* from) { return hn::LoadU(IntTag(), static_cast<const std::int32_t*>(from)); }
HWY_INLINE void store_words(Ints lanes, void* to) { hn::StoreU(lanes, IntTag(), static_cast<std::int32_t*>(to)); }
HWY_INLINE Ints select_words(Mask mask, Ints yes, Ints no) {
    return hn::IfThenElse(hn::RebindMask(IntTag(), mask), yes, no);
}
HWY_INLINE Mask same(Ints a, Ints b) { return hn::RebindMask(FloatTag(), hn::Eq(a, b)); }
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask); }
HWY_INLINE unsigned bits_in(Mask mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(FloatTag(), mask, bits.data());
    return bits[0];
}
// Highway's own Iota counts them out each time.
HWY_INLINE Floats lane_numbers() {
    static constexpr std::array<float, 8> numbers{0, 1, 2, 3, 4, 5, 6, 7};
    return load(numbers.data());
}
// The numbers of the lanes that have a bit, packed into the first.
HWY_INLINE Ints lanes_with(unsigned bits) {
    static constexpr auto table = [] {
        std::array<std::array<std::uint8_t, 8>, 256> rows{};
        for (unsigned all = 0; all < rows.size(); ++all) {
            for (unsigned rest = all, i = 0; rest != 0; rest &= rest - 1) {
                rows[all][i++] = static_cast<std::uint8_t>(std::countr_zero(rest));
            }
        }
        return rows;
    }();
    return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), table[bits].data()));
}
HWY_INLINE Floats clamp(Floats value, Floats least, Floats most) { return min(max(value, least), most); }
HWY_INLINE Triple root(const Triple& a) { return {sqrt(a.x), sqrt(a.y), sqrt(a.z)}; }

// These wrap around, which is defined only for lanes with no sign.
using WordTag = hn::RebindToUnsigned<IntTag>;
HWY_INLINE hn::Vec<WordTag> bits_of(Ints a) { return hn::BitCast(WordTag(), a); }
template <int Bits>
HWY_INLINE Ints shifted_down(Ints a) {
    return hn::BitCast(IntTag(), hn::ShiftRight<Bits>(bits_of(a)));
}
HWY_INLINE Ints sum(Ints a, Ints b) { return hn::BitCast(IntTag(), hn::Add(bits_of(a), bits_of(b))); }
HWY_INLINE Ints difference(Ints a, Ints b) { return hn::BitCast(IntTag(), hn::Sub(bits_of(a), bits_of(b))); }
HWY_INLINE Ints product(Ints a, Ints b) { return hn::BitCast(IntTag(), hn::Mul(bits_of(a), bits_of(b))); }
template <int Bits>
HWY_INLINE Ints shifted_up(Ints a) {
    return hn::BitCast(IntTag(), hn::ShiftLeft<Bits>(bits_of(a)));
}

// The nearest whole number, in two quick steps. Past four million it is some other number.
HWY_INLINE Ints rounded(Floats value) {
    constexpr float last_bit_is_one = 3 << 22;
    return difference(as_words(value + last_bit_is_one), as_words(last_bit_is_one));
}

// Exact at each power of two, and straight between them.
HWY_INLINE Floats rough_log2(Floats value) { return floats(as_words(value)) * (1.0F / (1 << 23)) - 127; }

struct Pairs {
    Ints first, second;
};
struct Fours {
    HWY_INLINE Triple first_three() const { return {as_floats(first), as_floats(second), as_floats(third)}; }

    Ints first, second, third, fourth;
};

#if HWY_TARGET == HWY_SCALAR
template <class Address>
HWY_INLINE Pairs pairs_at(const Address& address_of) {
    std::array<std::int32_t, 2> pair{};
    std::memcpy(pair.data(), address_of(0), sizeof(pair));
    return {ints(pair[0]), ints(pair[1])};
}

template <class Address>
HWY_INLINE Fours fours_at(const Address& address_of) {
    std::array<std::int32_t, 4> four{};
    std::memcpy(four.data(), address_of(0), sizeof(four));
    return {ints(four[0]), ints(four[1]), ints(four[2]), ints(four[3])};
}

// `operation` gets vectors of bytes.
template <class Operation>
HWY_INLINE Ints bytewise(Ints a, Ints b, const Operation& operation) {
    std::uint32_t all = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const auto byte = [&](Ints word) {
            return hn::Set(hn::ScalableTag<std::uint8_t>(), static_cast<std::uint8_t>(hn::GetLane(word) >> shift));
        };
        all |= std::uint32_t{hn::GetLane(operation(byte(a), byte(b)))} << shift;
    }
    return words(all);
}
#else
template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> packed_pairs(Tag tag, const Address& address_of, int lane) {
    if constexpr (hn::MaxLanes(Tag()) == 2) {
        return hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(address_of(lane)));
    } else {
        constexpr int apart = hn::MaxLanes(Tag()) == 4 ? 1 : 4;
        const hn::Half<Tag> half;
        return hn::Combine(tag, packed_pairs(half, address_of, lane + apart), packed_pairs(half, address_of, lane));
    }
}

// Two neighbours for each lane. Loading them as one is three times as fast as two gather instructions.
template <class Address>
HWY_INLINE Pairs pairs_at(const Address& address_of) {
    const Ints low = packed_pairs(IntTag(), address_of, 0);
    const Ints high = packed_pairs(IntTag(), address_of, 2);
    const Ints even = hn::InterleaveLower(IntTag(), low, high);
    const Ints odd = hn::InterleaveUpper(IntTag(), low, high);
    return {hn::InterleaveLower(IntTag(), even, odd), hn::InterleaveUpper(IntTag(), even, odd)};
}

template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> packed_fours(Tag tag, const Address& address_of, int lane) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(address_of(lane)));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, packed_fours(half, address_of, lane + 4), packed_fours(half, address_of, lane));
    }
}

// The same for four.
template <class Address>
HWY_INLINE Fours fours_at(const Address& address_of) {
    const auto zipped = [](Ints a, Ints b) HWY_ATTR {
        return Pairs{hn::InterleaveLower(IntTag(), a, b), hn::InterleaveUpper(IntTag(), a, b)};
    };
    const Pairs even = zipped(packed_fours(IntTag(), address_of, 0), packed_fours(IntTag(), address_of, 2));
    const Pairs odd = zipped(packed_fours(IntTag(), address_of, 1), packed_fours(IntTag(), address_of, 3));
    const Pairs low = zipped(even.first, odd.first);
    const Pairs high = zipped(even.second, odd.second);
    return {low.first, low.second, high.first, high.second};
}

template <class Operation>
HWY_INLINE Ints bytewise(Ints a, Ints b, const Operation& operation) {
    const hn::Repartition<std::uint8_t, IntTag> bytes;
    return hn::BitCast(IntTag(), operation(hn::BitCast(bytes, a), hn::BitCast(bytes, b)));
}
#endif

// Of each byte.
HWY_INLINE Ints average(Ints a, Ints b) {
    return bytewise(a, b, [](auto one, auto other) HWY_ATTR { return hn::AverageRound(one, other); });
}
HWY_INLINE Ints least(Ints a, Ints b) {
    return bytewise(a, b, [](auto one, auto other) HWY_ATTR { return hn::Min(one, other); });
}
HWY_INLINE Ints greatest(Ints a, Ints b) {
    return bytewise(a, b, [](auto one, auto other) HWY_ATTR { return hn::Max(one, other); });
}
HWY_INLINE Ints excess(Ints a, Ints b) {
    return bytewise(a, b, [](auto one, auto other) HWY_ATTR { return hn::SaturatedSub(one, other); });
}

template <class Value>
HWY_INLINE Pairs pairs_in(const Value* values, const IntRow& at) {
    return pairs_at([&](int lane) { return values + static_cast<std::uint32_t>(at.values[lane]); });
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
