add_executable(craterline)
craterline_sources(craterline cli HEADERS programs)
set_target_properties(craterline PROPERTIES UNITY_BUILD_BATCH_SIZE 13) # CLI11 and nlohmann make these slow
target_include_directories(craterline PRIVATE .)
target_link_libraries(craterline
    PRIVATE craterline_exchange craterline_game craterline_page CLI11::CLI11 nlohmann_json::nlohmann_json SDL2::SDL2)
target_compile_definitions(craterline PRIVATE CRATERLINE_VERSION="${PROJECT_VERSION}")
# Where the Vulkan module is. A separate path for the build would be padded with empty entries, which mean any folder
# that the program is run in.
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(craterline PROPERTIES BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN/${programs_to_libraries}/craterline;$ORIGIN")
add_dependencies(product craterline)

# A program of its own, so that the command loads no toolkit.
if(CRATERLINE_BROWSER)
    find_package(wxWidgets 3.2 REQUIRED COMPONENTS core base)
    add_executable(craterline-browse)
    craterline_sources(craterline-browse browser)
    target_compile_options(craterline-browse PRIVATE ${programs_options})
    target_include_directories(craterline-browse SYSTEM PRIVATE ${wxWidgets_INCLUDE_DIRS})
    target_compile_definitions(craterline-browse PRIVATE ${wxWidgets_DEFINITIONS})
    target_link_libraries(craterline-browse PRIVATE craterline_browser ${wxWidgets_LIBRARIES})
    add_dependencies(product craterline-browse)
endif()
