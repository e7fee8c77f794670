# Tests draw the same scenes, so that what is timed is known to be right.
craterline_sources(scene_sources scenes)
add_library(craterline_scenes STATIC ${scene_sources})
target_include_directories(craterline_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(craterline_scenes PUBLIC craterline_play)

craterline_sources(sources program)
add_executable(craterline-bench ${sources})
target_link_libraries(craterline-bench
    PRIVATE craterline_scenes craterline_browse craterline_library nlohmann_json::nlohmann_json PkgConfig::pixman
    SDL2::SDL2 zstd::libzstd_shared)
# Debian's Python is the one that has Debian's NumPy.
set(CRATERLINE_BENCH_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that the benchmark times")
set_source_files_properties(program/script.cpp PROPERTIES COMPILE_DEFINITIONS
    "CRATERLINE_PYTHON=\"${CRATERLINE_BENCH_PYTHON}\";CRATERLINE_SCRIPTS=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
set_target_properties(craterline-bench PROPERTIES BUILD_RPATH $ORIGIN) # where the Vulkan module is
add_dependencies(compiled craterline-bench)
