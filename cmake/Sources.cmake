cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH CRATERLINE_ROOT)
include(${CMAKE_CURRENT_LIST_DIR}/Precompiled.cmake)

# Adds every .cpp file below the folders, but for those below EXCEPT, so that a new file needs no edit here. HEADERS
# names a set of Precompiled.cmake. Neighbouring files compile as one, in units that are large enough to share their
# templates, and small enough to compile again in some seconds. Private names must differ within a target.
# X_web.cpp is compiled for the web alone, and there takes the place of X.cpp.
function(craterline_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" HEADERS EXCEPT)
    foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
        list(APPEND sources ${found})
    endforeach()
    foreach(excepted IN LISTS arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "/${excepted}(/|$)")
    endforeach()
    foreach(source IN LISTS sources)
        if(source MATCHES "^(.*)_web\\.cpp$" AND EMSCRIPTEN)
            list(REMOVE_ITEM sources ${CMAKE_MATCH_1}.cpp)
        elseif(source MATCHES "_web\\.cpp$")
            list(REMOVE_ITEM sources ${source})
        elseif(source MATCHES "_vector\\.cpp$") # Highway includes it again for each instruction set
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
            if(EMSCRIPTEN)
                set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
            endif()
        endif()
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
    if(arg_HEADERS)
        craterline_precompiled(${target} ${arg_HEADERS})
    endif()
endfunction()

# A layer of src/: the folder of its name, or the folders that it is IN. ABOVE names the layers it may include, which
# the `layers` test enforces.
function(craterline_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" HEADERS "IN;EXCEPT;ABOVE;PUBLIC;PRIVATE")
    if(NOT layer_IN)
        set(layer_IN ${name})
    endif()
    add_library(craterline_${name} STATIC)
    craterline_sources(craterline_${name} ${layer_IN} HEADERS ${layer_HEADERS} EXCEPT ${layer_EXCEPT})
    target_include_directories(craterline_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    list(TRANSFORM layer_ABOVE PREPEND craterline_)
    target_link_libraries(craterline_${name} PUBLIC ${layer_ABOVE} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

# Gives a layer the header NAME_generated.h for the FlatBuffers schema NAME.fbs.
function(craterline_schema layer schema)
    cmake_path(GET schema STEM name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/schemas)
    add_custom_command(OUTPUT ${folder}/${name}_generated.h
        COMMAND flatbuffers::flatc --cpp -o ${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${schema} DEPENDS ${schema} VERBATIM)
    add_custom_target(craterline_schemas DEPENDS ${folder}/${name}_generated.h)
    add_dependencies(craterline_${layer} craterline_schemas)
    target_include_directories(craterline_${layer} SYSTEM PRIVATE ${folder})
    target_link_libraries(craterline_${layer} PRIVATE flatbuffers::flatbuffers)
endfunction()

# The target craterline_NAME: a program called NAME that makes built-in art.
function(craterline_baker name)
    add_executable(craterline_${name} ${ARGN})
    set_target_properties(craterline_${name} PROPERTIES OUTPUT_NAME ${name})
    target_include_directories(craterline_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools/bake)
    craterline_precompiled(craterline_${name} base)
endfunction()
