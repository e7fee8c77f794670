// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_SAMPLING) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_SAMPLING
#undef CRATERLINE_SOLID_SAMPLING
#else
#define CRATERLINE_SOLID_SAMPLING
#endif

#include "draw/solid/shaders/shading.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Shades only the pixels of a tile that need it (after Mallett and Yuksel's deferred adaptive shading). Those in even
// rows and columns are shaded first, then those in odd rows and columns, and then the rest. Each later one takes the
// mean of its four neighbours on its own surface instead, unless it has none or they differ.
class Sampler {
public:
    HWY_NOINLINE HWY_FLATTEN void shade(const TileValues<Surface>& surfaces, TileShader& shader) {
        for (int y = 0; y < tile_pixels; ++y) {
            for (int x = 0; x < side; x += lane_count) {
                Pairs own{ints(0), ints(0)};
                hn::LoadInterleaved2(IntTag(), &surfaces[y * tile_pixels + 2 * x], own.first, own.second);
                store_words(own.first, &surfaces_[index_of(0, y) + x]);
                store_words(own.second, &surfaces_[index_of(1, y) + x]);
            }
        }
        for_each_vector({0, 0},
                        [&](int index, int place) HWY_ATTR { list(place, load_words(&surfaces_[index]), ~0U); });
        shade_listed(shader);
        fill_in({1, 1}, {{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}});
        shade_listed(shader);
        for (const ScreenPoint phase : {ScreenPoint{1, 0}, {0, 1}}) {
            fill_in(phase, {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}});
        }
        shade_listed(shader);
    }

    HWY_INLINE void copy_to(TileValues<Pixel>& pixels) const {
        for (int y = 0; y < tile_pixels; ++y) {
            for (int x = 0; x < side; x += lane_count) {
                hn::StoreInterleaved2(load_words(&colors_[index_of(0, y) + x]),
                                      load_words(&colors_[index_of(1, y) + x]), IntTag(),
                                      reinterpret_cast<std::int32_t*>(&pixels[y * tile_pixels + 2 * x]));
            }
        }
    }

private:
    // A row holds its even columns and then its odd ones, each with a border that has no surface.
    static constexpr int side = tile_pixels / 2, border = 8, half_row = side + border;
    static constexpr int index_of(int x, int y) { return (2 * (y + 1) + (x & 1)) * half_row + border + (x >> 1); }
    template <class Value>
    using Values = std::array<Value, std::size_t{2} * half_row*(tile_pixels + 3)>;

    struct List {
        // The lanes are two pixels apart.
        HWY_INLINE void add(int place, unsigned lanes) {
            const int before = std::exchange(count, count + std::popcount(lanes));
            store_words(hn::Add(hn::ShiftLeft<1>(lanes_with(lanes)), ints(place)), &places[before]);
        }

        std::array<std::int32_t, 2 * side * side + lane_count> places{};
        int count = 0;
    };

    template <class Visit>
    static HWY_INLINE void for_each_vector(ScreenPoint phase, const Visit& visit) {
        for (int y = phase.y; y < tile_pixels; y += 2) {
            for (int x = 0; x < side; x += lane_count) {
                visit(index_of(phase.x, y) + x, y * tile_pixels + 2 * x + phase.x);
            }
        }
    }

    HWY_INLINE void list(int place, Ints surfaces, unsigned wanted) {
        const auto under = [](Ints a, Ints b) HWY_ATTR { return bits_in(hn::RebindMask(FloatTag(), hn::Lt(a, b))); };
        sky_.add(place, wanted & bits_in(same(surfaces, ints(sky_surface))));
        ground_.add(place, wanted & under(surfaces, ints(0)));
        faces_.add(place, wanted & under(ints(sky_surface), surfaces));
    }

    // The neighbours are in opposite pairs, and one on another surface gives way to its opposite.
    HWY_INLINE void fill_in(ScreenPoint phase, const std::array<ScreenPoint, 4>& neighbours) {
        constexpr std::uint32_t unseen_contrast = 0x01010101U * 18;
        std::array<int, 4> steps{};
        std::ranges::transform(neighbours, steps.begin(), [&](ScreenPoint way) {
            return index_of(phase.x + way.x, phase.y + way.y) - index_of(phase.x, phase.y);
        });
        for_each_vector(phase, [&](int index, int place) HWY_ATTR {
            const Ints own = load_words(&surfaces_[index]);
            const auto is_own = [&](std::size_t i)
                                    HWY_ATTR { return same(own, load_words(&surfaces_[index + steps[i]])); };
            const auto color = [&](std::size_t i) HWY_ATTR { return load_words(&colors_[index + steps[i]]); };
            Ints a = color(0);
            Ints b = color(1);
            Ints c = color(2);
            Ints d = color(3);
            const Mask has_first = hn::Or(is_own(0), is_own(1));
            const Mask has_second = hn::Or(is_own(2), is_own(3));
            if (!all(hn::And(hn::And(is_own(0), is_own(1)), hn::And(is_own(2), is_own(3))))) {
                const Pairs first{select_words(is_own(0), a, b), select_words(is_own(1), b, a)};
                const Pairs second{select_words(is_own(2), c, d), select_words(is_own(3), d, c)};
                a = select_words(has_first, first.first, second.first);
                b = select_words(has_first, first.second, second.second);
                c = select_words(has_second, second.first, first.first);
                d = select_words(has_second, second.second, first.second);
            }
            store_words(average(average(a, b), average(c, d)), &colors_[index]);
            const Ints contrast = excess(greatest(greatest(a, b), greatest(c, d)), least(least(a, b), least(c, d)));
            const Mask is_known =
                hn::And(hn::Or(has_first, has_second), same(excess(contrast, words(unseen_contrast)), ints(0)));
            if (!all(is_known)) { list(place, own, ~bits_in(is_known)); }
        });
    }

    template <class Shade>
    HWY_INLINE void shade_list(List& list, const Shade& shade) {
        constexpr int most = TileShader::batch * lane_count;
        if (list.count == 0) { return; }
        store_words(ints(list.places[list.count - 1]), &list.places[list.count]);
        for (int first = 0; first < list.count; first += most) {
            const int vectors = ceil_div(std::min(list.count - first, most), lane_count);
            shade(&list.places[first], vectors, shaded_.data());
            for (int i = 0; i < vectors * lane_count; i += lane_count) {
                const Ints places = load_words(&list.places[first + i]);
                const Ints half_rows = hn::Add(hn::ShiftLeft<1>(hn::ShiftRight<6>(places)), hn::And(places, ints(1)));
                const IntRow at = stored(
                    hn::Add(hn::Mul(half_rows, ints(half_row)), hn::And(hn::ShiftRight<1>(places), ints(side - 1))));
                for (int lane = 0; lane < lane_count; ++lane) {
                    colors_[index_of(0, 0) + at.values[lane]] = shaded_[i + lane];
                }
            }
        }
        list.count = 0;
    }

    HWY_NOINLINE HWY_FLATTEN void shade_listed(TileShader& shader) {
        shade_list(sky_, [&](auto... work) { shader.sky(work...); });
        shade_list(ground_, [&](auto... work) { shader.ground(work...); });
        shade_list(faces_, [&](auto... work) { shader.faces(work...); });
    }

    alignas(cache_line_bytes) Values<Surface> surfaces_{};
    Values<Pixel> colors_{};
    std::array<Pixel, std::size_t{TileShader::batch} * lane_count> shaded_{};
    List sky_, ground_, faces_;
};

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
