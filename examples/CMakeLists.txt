# A project of its own, against an installed Craterline: cmake -S examples -B build-examples
cmake_minimum_required(VERSION 3.16)
project(CraterlineExamples LANGUAGES C CXX)

if(NOT TARGET Craterline::craterline)
    find_package(Craterline CONFIG REQUIRED)
endif()

add_executable(battle_to_png battle_to_png.c)
target_link_libraries(battle_to_png PRIVATE Craterline::craterline)

find_package(SDL2 CONFIG)
if(SDL2_FOUND)
    add_executable(sdl_loop sdl_loop.cpp)
    target_compile_features(sdl_loop PRIVATE cxx_std_17)
    target_link_libraries(sdl_loop PRIVATE Craterline::craterline SDL2::SDL2)
endif()
