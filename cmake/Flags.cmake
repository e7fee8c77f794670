# What is set here reaches no folder of a parent project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD OFF)

# A parent shares only a C interface with us, so its options, such as -fno-exceptions, need not apply.
if(NOT PROJECT_IS_TOP_LEVEL)
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "" COMPILE_DEFINITIONS "")
endif()

# -O3 takes half as long again to compile, and all that we need of it is its vectoriser.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)

# Unoptimised, drawing and baking are 30 times slower.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT (CMAKE_BUILD_TYPE OR CMAKE_CONFIGURATION_TYPES))
    string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
    foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
        string(TOUPPER ${type} type)
        set(CMAKE_CXX_FLAGS_${type} "")
    endforeach()
endif()

# Highway 1.0.3 does not compile with it, and chooses the best kernels at run time anyway.
string(REPLACE -march=native "" CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS}")

if(NOT MSVC)
    # Fused multiply-adds round differently, and pictures must not depend on the processor.
    add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
    # g++ 12 warns falsely about std::string, and takes a unity build's sources for headers.
    add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage>")
endif()

if(EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
    # Every page carries the code. Sources.cmake keeps the kernels at -O2.
    add_compile_options(-msimd128 -fwasm-exceptions -Os)
    add_link_options(-fwasm-exceptions)
elseif(NOT MSVC)
    # Programs and libraries can then share a precompiled header.
    add_compile_options(-fPIC -pthread)
endif()
