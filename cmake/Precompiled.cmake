# Precompiled headers. Reading headers, and making the templates that they use, would be half of a build.
# Each set serves targets that are optimised as it is:
#   base      the lowest layers
#   engine    what draws a scene
#   programs  what runs once for each key or file, and so need not be quick: -O1
#   tests     spend their time in the libraries, and build three times as fast at -O0
set(base_headers
    <algorithm> <array> <charconv> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <numbers> <numeric>
    <optional> <ranges> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/core.h>
    <base/bytes.hpp> <base/error.hpp> <base/grid.hpp> <base/image.hpp> <base/limits.hpp> <base/text.hpp>)
set(engine_headers ${base_headers} <art/art_set.hpp> <draw/draw_list.hpp> <scene/world.hpp>)
set(programs_headers ${engine_headers} <gui/screen.hpp> <io/input.hpp> <view/renderer.hpp>)
set(tests_headers ${base_headers} <gmock/gmock.h>)
set(tests_libraries GTest::gmock)
# At -O1, g++ warns falsely about std::optional.
set(programs_options -O1 "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-fno-inline-functions-called-once>")
if(EMSCRIPTEN)
    set(programs_options -Oz)
endif()
set(tests_options -O0)

function(craterline_precompiled target set)
    set(owner craterline_${set}_headers)
    if(NOT TARGET ${owner})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
        add_library(${owner} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
        target_include_directories(${owner} PRIVATE ${CRATERLINE_ROOT}/src)
        target_link_libraries(${owner} PRIVATE fmt::fmt tl::expected ${${set}_libraries})
        target_compile_options(${owner} PRIVATE ${${set}_options})
        # Or clang would refuse the header that ccache gives back.
        target_compile_options(${owner} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
        target_precompile_headers(${owner} PRIVATE ${${set}_headers})
    endif()
    target_compile_options(${target} PRIVATE ${${set}_options})
    # So that ccache, which first preprocesses each unit, need not read the headers either.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
    target_precompile_headers(${target} REUSE_FROM ${owner})
endfunction()
