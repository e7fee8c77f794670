# A project of its own: the kernels, the scene and the simulation with their tests, for aarch64 under qemu.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CXX_COMPILER_LAUNCHER ccache)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
project(CraterlineOnArm LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/Flags.cmake)
include(${root}/cmake/Sources.cmake)
foreach(package fmt glm GTest hwy rapidcheck TBB tl-expected tomlplusplus)
    find_package(${package} CONFIG REQUIRED)
endforeach()

add_executable(arm_tests)
set(folders base scene draw/solid draw/sprites game/sim game/ai game/maps/generator)
list(TRANSFORM folders PREPEND ${root}/src/)
craterline_sources(arm_tests ${folders})

set(more draw/cpu_backend draw/instruction_sets draw/resample files/file_tree files/folder_listing formats/byte_reader formats/generals/big
    formats/text/text_converter formats/text/toml_reader formats/text/unicode_text game/new_game game/rules_file
    io/type_table)
list(TRANSFORM more REPLACE .+ ${root}/src/\\0.cpp)
set(tests draw/sprites/drawing_test game/maps/maps_test game/sim/match_test game/sim/movement_test support/pictures
    support/places arm/no_map_files ../bench/scenes/field)
list(TRANSFORM tests REPLACE .+ ${root}/tests/\\0.cpp)
add_library(test_code OBJECT ${tests})
set_target_properties(test_code PROPERTIES COMPILE_OPTIONS -O0 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_sources(arm_tests PRIVATE ${more})

target_include_directories(test_code PUBLIC ${root}/src ${root}/tests ${root}/bench)
target_compile_definitions(test_code PRIVATE CRATERLINE_SOURCE_DIR="${root}" CRATERLINE_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_code
    PUBLIC fmt::fmt glm::glm GTest::gmock_main hwy::hwy rapidcheck TBB::tbb tl::expected tomlplusplus::tomlplusplus xxhash)
target_link_libraries(arm_tests PRIVATE test_code)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${root}/data ${PROJECT_BINARY_DIR}/share/craterline SYMBOLIC)

enable_testing()
include(GoogleTest)
gtest_discover_tests(arm_tests TEST_FILTER -Slow* DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
