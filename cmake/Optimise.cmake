# Unoptimised, drawing and baking are 30 times slower. These variables reach no folder of a parent project.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT (CMAKE_BUILD_TYPE OR CMAKE_CONFIGURATION_TYPES))
    string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
    foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
        string(TOUPPER ${type} type)
        set(CMAKE_CXX_FLAGS_${type} "")
    endforeach()
endif()
