foreach(baker models ground effects)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${baker}/CMakeLists.txt) # SKELETON
        add_subdirectory(${baker})
    endif()
endforeach()
