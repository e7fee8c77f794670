# Every .cpp file below `folder`: a folder is a target, so adding a file needs no edit here.
function(craterline_sources variable folder)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# A layer of src/. ABOVE names the layers it may include, which the `layers` test enforces.
function(craterline_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "ABOVE;PUBLIC;PRIVATE")
    craterline_sources(sources ${name})
    add_library(craterline_${name} STATIC ${sources})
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
    if(CRATERLINE_PROGRAMS)
        add_dependencies(compiled craterline_${name})
    endif()
endfunction()
