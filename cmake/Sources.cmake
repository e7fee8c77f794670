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
