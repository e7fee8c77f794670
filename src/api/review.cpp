#include "api/game.hpp"
#include "io/review/chronicle_json.hpp"

using namespace craterline;
using namespace craterline::api;

namespace {

crl_status review(crl_game* game, int32_t player, const char** json, Survey::Pace pace,
                  std::string (*as_json)(const Chronicle&)) {
    return guarded([&] {
        given(json, "json") = nullptr;
        const RecordingPlayback* const past = given(game, "game").playback->recording();
        if (past == nullptr) { refuse("this game keeps no past; record it and open that"); }
        Survey survey(*past, game->viewer(player), pace);
        survey.go_on(limits::last_tick);
        if (survey.fault()) { refuse(*survey.fault()); }
        game->json = as_json(survey.chronicle());
        *json = game->json.c_str();
    });
}

} // namespace

crl_status crl_game_get_fights(crl_game* game, int32_t player, const char** json) {
    return review(game, player, json, Survey::Pace::sampled, fights_as_json);
}

crl_status crl_game_get_stats(crl_game* game, int32_t player, const char** json) {
    return review(game, player, json, Survey::Pace::every_tick, stats_as_json);
}
