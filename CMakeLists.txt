cmake_minimum_required(VERSION 3.25)
project(Craterline VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Draws real-time-strategy games in HD on any CPU")

option(CRATERLINE_PROGRAMS "Build the command and the game too" ${PROJECT_IS_TOP_LEVEL})
option(CRATERLINE_BROWSER "With the programs, build the data browser, which needs wxWidgets" ON)
option(CRATERLINE_VULKAN "With the programs, build the Vulkan back end, which needs glslang" ON)
option(CRATERLINE_BENCHMARK "With the programs, build the benchmark, which needs pixman" ON)
option(CRATERLINE_TESTS "With the programs, build the tests" OFF)
set(CRATERLINE_BAKED_DATA "" CACHE PATH "Use another build's share/craterline instead of baking the art again")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/Flags.cmake)
include(cmake/Sources.cmake)

# The engine alone, which the native build's pages and site carry.
if(EMSCRIPTEN)
    include(cmake/WebDependencies.cmake)
    add_subdirectory(src)
    add_subdirectory(apps/web)
    return()
endif()

include(cmake/Dependencies.cmake)

# Without the programs, every target's name begins with "craterline_", so that none collides with a parent project's.
if(CRATERLINE_PROGRAMS)
    add_custom_target(product) # what a user runs or installs
endif()

add_subdirectory(src)
add_subdirectory(data)
if(CRATERLINE_PROGRAMS OR NOT CRATERLINE_BAKED_DATA)
    add_subdirectory(tools/bake)
endif()
add_subdirectory(python)

if(CRATERLINE_PROGRAMS)
    add_dependencies(product craterline_library craterline_data)
    add_subdirectory(apps)
    add_subdirectory(bench)
    if(CRATERLINE_TESTS)
        enable_testing()
        add_subdirectory(tests)
    endif()
else()
    # Linking the library is all that a parent project need do to have the art baked.
    add_dependencies(craterline_library craterline_data)
endif()

add_subdirectory(packaging)
