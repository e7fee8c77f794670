# Tests draw the same scenes, so that what is timed is known to be right.
add_library(craterline_scenes STATIC EXCLUDE_FROM_ALL)
craterline_sources(craterline_scenes scenes HEADERS programs)
target_include_directories(craterline_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(craterline_scenes PUBLIC craterline_game)
if(NOT CRATERLINE_BENCHMARK)
    return()
endif()

pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)
add_executable(craterline-bench)
craterline_sources(craterline-bench program HEADERS programs)
target_link_libraries(craterline-bench
    PRIVATE craterline_scenes craterline_browser craterline_page craterline_library nlohmann_json::nlohmann_json PkgConfig::pixman
    SDL2::SDL2 zstd::libzstd_shared)
# Debian's Python is the one that has Debian's NumPy.
set(CRATERLINE_BENCH_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that the benchmark times")
target_compile_definitions(craterline-bench
    PRIVATE CRATERLINE_PYTHON="${CRATERLINE_BENCH_PYTHON}" CRATERLINE_SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(craterline-bench PROPERTIES BUILD_RPATH $ORIGIN) # where the Vulkan module is
