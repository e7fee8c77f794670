// Included once for each instruction set, by mesh_vector.cpp.
#if defined(CRATERLINE_FLOAT_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_FLOAT_LANES
#undef CRATERLINE_FLOAT_LANES
#else
#define CRATERLINE_FLOAT_LANES
#endif

#include <hwy/highway.h>

#include "base/math/transforms.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::models::HWY_NAMESPACE {

// A shading language in small: each value has a lane for each fragment. It uses only operations that IEEE 754 defines
// exactly, and no lane reads another, so every instruction set gives the same bits. Highway's scalar target, with one
// lane, is the plain twin.
namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(FloatTag()));

// NOLINTBEGIN(google-explicit-constructor): constants mix with lanes, as they do in a shader
struct Floats {
    HWY_INLINE Floats(float all = 0) : lanes(hn::Set(FloatTag(), all)) {}
    HWY_INLINE Floats(hn::Vec<FloatTag> each) : lanes(each) {}

    hn::Vec<FloatTag> lanes;
};

struct Triple {
    HWY_INLINE Triple(Floats first, Floats second, Floats third) : x(first), y(second), z(third) {}
    HWY_INLINE Triple(vec3 all = vec3(0)) : x(all.x), y(all.y), z(all.z) {}

    Floats x, y, z;
};
// NOLINTEND(google-explicit-constructor)

HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Mask operator<(Floats a, Floats b) { return hn::Lt(a.lanes, b.lanes); }
HWY_INLINE Mask operator>(Floats a, Floats b) { return b < a; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask); }
HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes.lanes, no.lanes); }
HWY_INLINE Floats min(Floats a, Floats b) { return hn::Min(a.lanes, b.lanes); }
HWY_INLINE Floats max(Floats a, Floats b) { return hn::Max(a.lanes, b.lanes); }
HWY_INLINE Floats abs(Floats a) { return hn::Abs(a.lanes); }
HWY_INLINE Floats sqrt(Floats a) { return hn::Sqrt(a.lanes); }
HWY_INLINE Floats saturate(Floats a) { return min(max(a, 0), 1); }
HWY_INLINE Floats mix(Floats from, Floats to, Floats share) { return from + (to - from) * share; }
HWY_INLINE Floats smoothstep(float from, float to, Floats value) {
    const Floats share = saturate((value - from) * (1 / (to - from)));
    return share * share * (3 - 2 * share);
}

HWY_INLINE Ints ints(int all) { return hn::Set(IntTag(), all); }
HWY_INLINE Ints truncated(Floats a) { return hn::ConvertTo(IntTag(), a.lanes); }
HWY_INLINE Floats floats(Ints a) { return hn::ConvertTo(FloatTag(), a); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE void store(Floats a, float* to) { hn::StoreU(a.lanes, FloatTag(), to); }
HWY_INLINE Floats gather(const float* from, Ints at) { return hn::GatherIndex(FloatTag(), from, at); }
HWY_INLINE Ints gather(const std::int32_t* from, Ints at) { return hn::GatherIndex(IntTag(), from, at); }

HWY_INLINE Triple operator+(const Triple& a, const Triple& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Triple operator-(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Triple operator*(const Triple& a, const Triple& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Triple operator*(const Triple& a, Floats b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE Triple grey(Floats level) { return {level, level, level}; }
HWY_INLINE Floats dot(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
// One of no length stays so.
HWY_INLINE Triple normalised(const Triple& a) { return a * (1 / sqrt(max(dot(a, a), 1e-30F))); }
HWY_INLINE Triple mix(const Triple& from, const Triple& to, Floats share) { return from + (to - from) * share; }
HWY_INLINE Triple select(Mask mask, const Triple& yes, const Triple& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
HWY_INLINE Triple turned(const mat3& m, const Triple& p) {
    return Triple(m[0]) * p.x + Triple(m[1]) * p.y + Triple(m[2]) * p.z;
}
HWY_INLINE Triple moved(const mat4& m, const Triple& p) { return turned(mat3(m), p) + vec3(m[3]); }

// Four signed bytes in each lane, as a texel of a pattern or of noise has them.
struct Quad {
    Triple first;
    Floats last;
};
HWY_INLINE Floats last_byte(Ints texels) { return floats(hn::ShiftRight<24>(texels)); }
HWY_INLINE Quad bytes_in(Ints texels) {
    return {{last_byte(hn::ShiftLeft<24>(texels)), last_byte(hn::ShiftLeft<16>(texels)),
             last_byte(hn::ShiftLeft<8>(texels))},
            last_byte(texels)};
}
HWY_INLINE Quad mix(const Quad& from, const Quad& to, Floats share) {
    return {mix(from.first, to.first, share), mix(from.last, to.last, share)};
}

// The two texels that a place lies between, along one axis of a texture that repeats after a power of two.
struct Between {
    HWY_INLINE Between(Floats place, int side) {
        constexpr float far = 32768; // a multiple of any side, so that truncating rounds down
        const Floats shifted = min(max(place, -far), far) + far;
        const Ints whole = truncated(shifted);
        share = shifted - floats(whole);
        before = hn::And(whole, ints(side - 1));
        after = hn::And(hn::Add(whole, ints(1)), ints(side - 1));
    }

    Ints before, after;
    Floats share;
};

} // namespace craterline::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
