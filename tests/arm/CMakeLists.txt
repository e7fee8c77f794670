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
foreach(package fmt GTest hwy rapidcheck TBB tl-expected tomlplusplus)
    find_package(${package} CONFIG REQUIRED)
endforeach()

file(GLOB_RECURSE product CONFIGURE_DEPENDS ${root}/src/base/*.cpp ${root}/src/scene/*.cpp ${root}/src/sim/*.cpp)
file(GLOB drawing CONFIGURE_DEPENDS ${root}/src/draw/band_*.cpp ${root}/src/draw/kernels_*.cpp)
set(more draw/cpu_backend draw/resample draw/sprite files/file_tree files/folder_listing formats/text_converter
    formats/unicode_text formats/byte_reader formats/sage/big
    formats/toml_reader io/type_table play/game/new_game
    play/game/rules_file)
list(TRANSFORM more REPLACE .+ ${root}/src/\\0.cpp)
set(tests draw/drawing_test sim/maps_test sim/match_test sim/movement_test support/pictures support/places
    arm/no_map_files ../bench/scenes/field)
list(TRANSFORM tests REPLACE .+ ${root}/tests/\\0.cpp)
set_source_files_properties(${tests} PROPERTIES COMPILE_OPTIONS -O0)

add_executable(arm_tests ${product} ${drawing} ${more} ${tests})
target_include_directories(arm_tests PRIVATE ${root}/src ${root}/tests ${root}/bench)
target_compile_definitions(arm_tests PRIVATE CRATERLINE_SOURCE_DIR="${root}" CRATERLINE_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(arm_tests
    PRIVATE fmt::fmt GTest::gmock_main hwy::hwy rapidcheck TBB::tbb tl::expected tomlplusplus::tomlplusplus)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${root}/data ${PROJECT_BINARY_DIR}/share/craterline SYMBOLIC)

enable_testing()
include(GoogleTest)
gtest_discover_tests(arm_tests TEST_FILTER -Slow* DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
