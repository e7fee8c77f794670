#include "page/opening.hpp"

#include <nlohmann/json.hpp>

namespace craterline {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChatMessage, tick, player, speaker, text, leaves)

namespace page {
namespace {

void opening_fields(auto& opening, const auto& field) {
    field("title", opening.title);
    field("path", opening.path);
    field("dataFolders", opening.data_folders);
    field("kind", opening.kind);
    field("messages", opening.messages);
    field("onlyPlayer", opening.only_player);
    field("notice", opening.notice);
    field("address", opening.address);
    field("wholeMap", opening.whole_map);
    field("gore", opening.gore);
    field("speed", opening.speed);
    field("fov", opening.fov);
    field("style", opening.look.style);
    field("labels", opening.look.names_units);
    field("language", opening.layout.language);
    field("scheme", opening.layout.scheme);
    field("state", opening.layout.state);
    field("show", opening.layout.show);
    field("hide", opening.layout.hide);
    field("fontFactor", opening.layout.font_factor);
}

template <class Value>
concept Optional = requires(Value value) { value.has_value(); };

} // namespace

nlohmann::json json_of(const Opening& opening) {
    nlohmann::json json;
    opening_fields(opening, [&]<class Value>(const char* name, const Value& value) {
        if constexpr (Optional<Value>) {
            if (value) { json[name] = *value; }
        } else {
            json[name] = value;
        }
    });
    return json;
}

Opening opening_from(const nlohmann::json& json) {
    Opening opening;
    opening_fields(opening, [&]<class Value>(const char* name, Value& value) {
        if (!json.contains(name)) { return; }
        if constexpr (Optional<Value>) {
            json[name].get_to(value.emplace());
        } else {
            json[name].get_to(value);
        }
    });
    return opening;
}

} // namespace page
} // namespace craterline
