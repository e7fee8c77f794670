# Tests draw the same scenes, so that what is timed is known to be right.
craterline_sources(scene_sources scenes)
add_library(craterline_scenes STATIC ${scene_sources})
target_include_directories(craterline_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(craterline_scenes PUBLIC craterline_play)

craterline_sources(sources program)
add_executable(craterline-bench ${sources})
target_link_libraries(craterline-bench
    PRIVATE craterline_scenes nlohmann_json::nlohmann_json PkgConfig::pixman SDL2::SDL2 zstd::libzstd_shared)
add_dependencies(compiled craterline-bench)
