#pragma once

#include <cmath>
#include <cstring>
#include <functional>
#include <optional>
#include <stdexcept>

#include <craterline/craterline.h>
#include <fmt/core.h>

#include "base/coordinates.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"

// Checks what crosses the C interface. In this layer alone a refusal is thrown, and `guarded` turns it into a status.
namespace craterline::api {

struct Refusal : std::runtime_error {
    Refusal(crl_status code, const std::string& message) : std::runtime_error(message), status(code) {}
    crl_status status;
};

// Gives the status for the exception that is being handled, and keeps its message.
crl_status status_of_exception() noexcept;

template <class Call>
crl_status guarded(Call call) noexcept {
    try {
        call();
        return CRL_OK;
    } catch (...) { return status_of_exception(); }
}

[[noreturn]] inline void refuse(const std::string& message) { throw Refusal(CRL_BAD_ARGUMENT, message); }
[[noreturn]] inline void refuse(const Error& fault) { throw Refusal(CRL_BAD_FILE, fault.message()); }

template <class T>
T must(Result<T> result) {
    if (!result) { refuse(result.error()); }
    if constexpr (!std::is_void_v<T>) { return std::move(*result); }
}

// Of an argument or one of its fields. It is put into words only for a refusal, which is rare.
struct Name {
    Name(const char* whole) : argument(whole) {}      // NOLINT(google-explicit-constructor)
    Name(std::string_view whole) : argument(whole) {} // NOLINT(google-explicit-constructor)
    Name(std::string_view whole, std::string_view part) : argument(whole), field(part) {}

    std::string text() const { return fmt::format("{}{}{}", argument, field.empty() ? "" : ".", field); }

    std::string_view argument, field;
};

template <class T>
T& given(T* pointer, Name name) {
    if (!pointer) { refuse(name.text() + " is null"); }
    return *pointer;
}

std::string_view text_of(const char* text, std::string_view name);
// Of 1 to `limits::name_bytes` bytes.
std::string_view name_of(const char* text, std::string_view name);

template <class Number>
[[noreturn, gnu::noinline]] void refuse_range(Number value, Number least, Number most, Name name) {
    refuse(fmt::format("{} is {}; it must be from {} to {}", name.text(), value, least, most));
}

// NaN is not.
template <class Number>
[[gnu::always_inline]] inline Number within(Number value, std::type_identity_t<Number> least,
                                            std::type_identity_t<Number> most, Name name) {
    if (value >= least && value <= most) { return value; }
    refuse_range(value, least, most, name);
}

inline MapPosition position(float x, float y) {
    constexpr auto most = static_cast<float>(limits::map_coordinate);
    return {within(x, -most, most, "x"), within(y, -most, most, "y")};
}

// From 0 to 360.
inline float degrees(float angle, Name name) {
    const float turned = std::abs(angle) < 360 ? angle : std::fmod(within(angle, -1e9F, 1e9F, name), 360.0F);
    return turned < 0 ? turned + 360 : turned;
}

// 0 for one, and -1 for one for each core; as Workers takes it.
inline int threads_of(std::int32_t asked) { return within(asked, -1, 1024, "threads") < 0 ? 0 : std::max(asked, 1); }

// A later release's struct may be larger. A field that is added here must be read only when the size covers it.
void check_size(std::size_t stated, std::size_t known, Name name);

// As the first release had it. What has been added since is 0 by default.
template <class Item>
constexpr std::size_t least_size = sizeof(Item);
template <>
inline constexpr std::size_t least_size<crl_unit> = offsetof(crl_unit, z);
template <>
inline constexpr std::size_t least_size<crl_view> = offsetof(crl_view, fov);

template <class Struct>
Struct& sized(Struct* pointer, std::string_view name) {
    check_size(given(pointer, name).size, least_size<std::remove_const_t<Struct>>, {name, "size"});
    return *pointer;
}

// The caller's items, which need not be aligned.
template <class Item>
class Items {
public:
    Items(const crl_array& array, std::size_t most, std::string_view name) : array_(array), name_(name) {
        if (array.count == 0) { return; }
        within(array.count, 0, most, {name, "count"});
        given(static_cast<char*>(array.items), {name, "items"});
        check_size(array.item_size, least_size<Item>, {name, "item_size"});
        within(array.stride, array.item_size, std::size_t{1} << 24, {name, "stride"});
    }

    std::size_t size() const { return array_.count; }
    void set(std::size_t index, const Item& item) const { std::memcpy(place_of(index), &item, shared_bytes()); }

    // One of `rows` equal parts.
    Items row(std::size_t index, std::size_t rows) const {
        Items part = *this;
        part.array_.count = size() / rows;
        part.array_.items = size() == 0 ? nullptr : place_of(index * part.size());
        return part;
    }

    // A refusal says which item it is of.
    template <class Visit>
    void for_each(Visit visit) const {
        std::size_t index = 0;
        try {
            for (Item item{}; index < size(); ++index) {
                if (array_.item_size >= sizeof(Item)) {
                    std::memcpy(&item, place_of(index), sizeof(Item));
                } else {
                    std::memcpy(&item, place_of(index), array_.item_size);
                }
                visit(item);
            }
        } catch (const Refusal& refusal) { refuse(fmt::format("{}[{}].{}", name_, index, refusal.what())); }
    }
    template <class Read>
    auto read_all(Read read) const {
        std::vector<std::remove_cvref_t<std::invoke_result_t<Read, const Item&>>> all;
        all.reserve(size());
        for_each([&](const Item& item) { all.push_back(read(item)); });
        return all;
    }

private:
    std::size_t shared_bytes() const { return std::min(sizeof(Item), array_.item_size); }
    char* place_of(std::size_t index) const { return static_cast<char*>(array_.items) + index * array_.stride; }

    crl_array array_;
    std::string_view name_;
};

} // namespace craterline::api
