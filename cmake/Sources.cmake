option(CRATERLINE_UNITY_BUILD "Compile the files of each folder as one, which is four times as quick" ON)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH CRATERLINE_ROOT)

# Adds every .cpp file below the folders, but for those below EXCEPT, so that a new file needs no edit here.
# The files of a folder compile as one: headers and templates cost far more than our own code does.
function(craterline_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
    foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
        list(APPEND sources ${found})
    endforeach()
    foreach(excepted IN LISTS arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "/${excepted}(/|$)")
    endforeach()
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        file(RELATIVE_PATH group ${CRATERLINE_ROOT} ${folder})
        string(REPLACE / _ group ${group})
        # Highway includes such a file again for each instruction set.
        if(NOT source MATCHES "_vector\\.cpp$")
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${CRATERLINE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
endfunction()

# A layer of src/: the folder of its name, or the folders that it is IN. ABOVE names the layers it may include, which
# the `layers` test enforces.
function(craterline_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "IN;EXCEPT;ABOVE;PUBLIC;PRIVATE")
    if(NOT layer_IN)
        set(layer_IN ${name})
    endif()
    add_library(craterline_${name} STATIC)
    craterline_sources(craterline_${name} ${layer_IN} EXCEPT ${layer_EXCEPT})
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
    target_sources(craterline_${layer} PRIVATE ${folder}/${name}_generated.h)
    target_include_directories(craterline_${layer} SYSTEM PRIVATE ${folder})
    target_link_libraries(craterline_${layer} PRIVATE flatbuffers::flatbuffers)
endfunction()

# The target craterline_NAME: a program called NAME that makes built-in art.
function(craterline_baker name)
    add_executable(craterline_${name} ${ARGN})
    set_target_properties(craterline_${name} PROPERTIES OUTPUT_NAME ${name})
    target_include_directories(craterline_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools/bake)
    if(CRATERLINE_PROGRAMS)
        add_dependencies(compiled craterline_${name})
    endif()
endfunction()
