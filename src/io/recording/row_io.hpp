#pragma once

#include <bit>
#include <map>
#include <unordered_map>

#include "io/recording/rows.hpp"

// The two directions that the columns of rows.hpp are used in.
namespace craterline::recording {

// A real number is twice its count of these where that is exact, as it is for 256ths and thousandths, so that near
// values differ by little. Any other is its 32 bits, doubled, plus one.
constexpr double real_steps = 256'000;

inline float real_of(Value code) {
    return (code & 1) != 0 ? std::bit_cast<float>(static_cast<std::uint32_t>(code >> 1))
                           : static_cast<float>(static_cast<double>(code >> 1) / real_steps);
}

inline Value code_of(float real) {
    const Value code = 2 * static_cast<Value>(real * real_steps + (real < 0 ? -0.5 : 0.5));
    return real_of(code) == real ? code : 2 * Value{std::bit_cast<std::uint32_t>(real)} + 1;
}

class RowWriter {
public:
    // Appends the item's row.
    void write(const auto& item, std::vector<Value>& to) {
        to_ = &to;
        columns(*this, item);
    }

    void whole(auto value, Value /*least*/, Value /*most*/) { to_->push_back(static_cast<Value>(value)); }
    void real(float value, float /*furthest*/) { to_->push_back(code_of(value)); }
    void number(double value, double /*furthest*/) { to_->push_back(std::bit_cast<Value>(value)); }
    void length(const auto& list, std::size_t /*most*/) { to_->push_back(std::ssize(list)); }
    void type(const UnitTraits* type) { to_->push_back(place_of(type, type_places_, new_types)); }
    void text(const std::string& text) { to_->push_back(place_of(text, text_places_, new_texts)); }
    // These two are 0 for the usual, as a column is that a recording lacks.
    void factor(float value, float /*least*/, float /*most*/) { to_->push_back(value == 1 ? 0 : code_of(value)); }
    void clip(const NamedClip* clip) { to_->push_back(clip ? 1 + place_of(clip->name, text_places_, new_texts) : 0); }
    // Whether it is there, and then its columns all the same.
    template <class T>
    void optional(const std::optional<T>& value, auto write_value) {
        to_->push_back(value ? 1 : 0);
        const T or_zero = value.value_or(T{});
        write_value(or_zero);
    }

    // Those first named since the caller last emptied these.
    std::vector<const UnitTraits*> new_types;
    std::vector<std::string> new_texts;

private:
    static Value place_of(const auto& name, auto& places, auto& news) {
        const auto [entry, added] = places.try_emplace(name, std::ssize(places));
        if (added) { news.push_back(name); }
        return entry->second;
    }

    std::vector<Value>* to_ = nullptr;
    std::unordered_map<const UnitTraits*, Value> type_places_;
    std::map<std::string, Value> text_places_;
};

struct Names {
    std::vector<const UnitTraits*> types;
    std::vector<std::string> texts;
    UnitTypes* table = nullptr; // where clips are named
};

// Reads row after row.
class RowReader {
public:
    RowReader(const Value* values, const Names& names, Faults& faults)
        : next_(values), names_(names), faults_(faults) {}

    template <class T>
    [[gnu::always_inline]] void whole(T& value, Value least, Value most) {
        const Value stored = *next_++;
        value =
            static_cast<T>(stored >= least && stored <= most ? stored : faults_.within(stored, least, most, "a value"));
    }
    [[gnu::always_inline]] void real(float& value, float furthest) {
        const Value code = *next_++;
        value = code == 0 ? 0 : real_of(code);
        check(value, furthest);
    }
    void number(double& value, double furthest) {
        value = std::bit_cast<double>(*next_++);
        check(value, furthest);
    }
    void length(auto& list, std::size_t most) {
        list.resize(faults_.within(*next_++, 0, static_cast<Value>(most), "a list's length"));
    }
    void type(const UnitTraits*& type) { named(type, names_.types); }
    void text(std::string& text) { named(text, names_.texts); }
    void factor(float& value, float least, float most) {
        real(value, most);
        if (value == 0) { value = 1; }
        if (value < least) { faults_.refuse("a factor is out of range"); }
    }
    void clip(const NamedClip*& clip) {
        const Value number = faults_.within(*next_++, 0, std::ssize(names_.texts), "a clip");
        clip = number == 0 ? nullptr : names_.table->clip_named(names_.texts[number - 1]);
    }
    void optional(auto& value, auto read_value) {
        const bool present = *next_++ != 0;
        read_value(value.emplace());
        if (!present) { value.reset(); }
    }

private:
    [[gnu::noinline]] void refuse_real() { faults_.refuse("a real number is out of range"); }
    [[gnu::always_inline]] void check(auto value, auto furthest) {
        if (std::isnan(value) || std::abs(value) > furthest) { refuse_real(); }
    }
    template <class Name>
    void named(Name& name, const std::vector<Name>& known) {
        const auto place = static_cast<std::size_t>(*next_++);
        if (place >= known.size()) { return faults_.refuse("a type or text is used before it is defined"); }
        name = known[place];
    }

    const Value* next_;
    const Names& names_;
    Faults& faults_;
};

template <class Item>
std::size_t columns_of() {
    std::vector<Value> row;
    RowWriter().write(Item(), row);
    return row.size();
}

} // namespace craterline::recording
