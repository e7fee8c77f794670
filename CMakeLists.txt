cmake_minimum_required(VERSION 3.25)
project(Craterline VERSION 0.1.0 LANGUAGES CXX)

option(CRATERLINE_TESTS "Build the tests" OFF)
option(CRATERLINE_BROWSER "Build the data browser, which needs wxWidgets" ON)
set(CRATERLINE_BAKED_DATA "" CACHE PATH "Use another build's share/craterline instead of baking the art again")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT MSVC)
    # Fused multiply-adds round differently, and pictures must not depend on the processor.
    add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
    # g++ 12 warns falsely about std::string at -O3.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Sources.cmake)

add_custom_target(product) # what a user runs: the command and its data
add_custom_target(compiled) # every program, without baking anything

add_subdirectory(src)
add_subdirectory(data)
add_subdirectory(tools/bake)
add_subdirectory(apps)
add_subdirectory(python)
add_subdirectory(bench)
if(CRATERLINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
