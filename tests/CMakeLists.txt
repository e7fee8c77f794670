find_package(GTest CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

craterline_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support
    PUBLIC craterline_files GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck PRIVATE OpenSSL::Crypto)
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
    "CRATERLINE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";CRATERLINE_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

# One program for each folder. Suites whose names begin with "Slow" run only under ./run test --full.
function(craterline_tests folder)
    craterline_sources(sources ${folder})
    set(program ${folder}_tests)
    add_executable(${program} ${sources})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${program} PRIVATE test_support ${ARGN})
    # Test code spends its time in the libraries, and builds three times as fast unoptimised.
    target_compile_options(${program} PRIVATE -O0)
    add_dependencies(compiled ${program})
    gtest_discover_tests(${program} TEST_FILTER -Slow* DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
    gtest_discover_tests(${program} TEST_FILTER Slow* DISCOVERY_MODE PRE_TEST PROPERTIES LABELS slow TIMEOUT 900)
endfunction()

craterline_tests(base craterline_base)
craterline_tests(formats craterline_formats)
craterline_tests(files craterline_files)
craterline_tests(scene craterline_scene)
craterline_tests(io craterline_io)
craterline_tests(draw craterline_draw)
craterline_tests(ground craterline_io craterline_view)
craterline_tests(view craterline_scenes)
craterline_tests(gui craterline_gui)
craterline_tests(api craterline_library)
craterline_tests(sim craterline_scenes)
craterline_tests(net craterline_net)
craterline_tests(link craterline_scenes)
craterline_tests(play craterline_scenes)
craterline_tests(browse craterline_browse craterline_scenes)
craterline_tests(bake craterline_bake_models)
craterline_tests(effects craterline_bake_effects)
add_subdirectory(fuzz)
if(CRATERLINE_VULKAN)
    craterline_tests(gpu craterline_gpu craterline_scenes)
    set_target_properties(gpu_tests PROPERTIES BUILD_RPATH ${PROJECT_BINARY_DIR})
    add_dependencies(gpu_tests craterline-vulkan)
    # It stands in for Vulkan's loader, in a folder of its own.
    add_library(failing_vulkan MODULE command/failing_vulkan.cpp)
    target_link_libraries(failing_vulkan PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
    target_compile_definitions(failing_vulkan PRIVATE REAL_LOADER="${Vulkan_LIBRARY}")
    set_target_properties(failing_vulkan PROPERTIES OUTPUT_NAME vulkan LIBRARY_OUTPUT_DIRECTORY failing)
    add_dependencies(compiled failing_vulkan)
    set(vulkan_suites vulkan.Pictures vulkan.RealFiles vulkan.Windows shader_build.ShaderBuild)
endif()

# The command and its window, driven as a user would. Debian's Python is the one that has Debian's Pillow.
find_program(CRATERLINE_PYTHON python3 HINTS /usr/bin REQUIRED)
if(CRATERLINE_BROWSER)
    set(browser_suites browser.Browser browser.RealFiles)
endif()
# Python and a C program cannot load a library that is built with the sanitizers, and those cannot be capped or traced.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(embedding_suites library.Library library.Examples python.Python)
    set(confined_suites limits.Limits faults.Files faults.Settings outputs.Syncing)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples)
    add_dependencies(compiled battle_to_png sdl_loop)
endif()
foreach(suite ${browser_suites} ${embedding_suites} ${confined_suites} ${vulkan_suites} limits.Names
        layers.Layers pictures.Look render.Render render.Faults render.Info render.RealGames record.Record video.Video
        outputs.Outputs inputs.Inputs inputs.Generals inputs.RealTrace
        window.Window layouts.Layouts layouts.RealLayouts layouts.Preview game.Simulate game.RealMaps game.Play
        two_players.Computers two_players.Windows two_players.SlowNetwork
        art_files.RoundTrips art_files.Editing art_files.Archives manual.ManPage manual.Completion
        sheets.Grids sheets.Atlases sheets.Edges sheets.Sets sheets.Exporters tiled.Examples tiled.Maps)
    add_test(NAME command.${suite} COMMAND ${CRATERLINE_PYTHON} -B -m unittest test_${suite}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command)
    set_tests_properties(command.${suite} PROPERTIES ENVIRONMENT CRATERLINE_PROGRAM=$<TARGET_FILE:craterline>
        TIMEOUT 900)
    # The others have run, though a test of theirs may have lacked the corpus.
    if(suite MATCHES [[\.Real|tiled\.Examples]])
        set_tests_properties(command.${suite} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")
    endif()
endforeach()
set_tests_properties(command.two_players.SlowNetwork PROPERTIES LABELS slow)
if(CRATERLINE_BROWSER)
    set_tests_properties(command.browser.RealFiles PROPERTIES LABELS slow)
endif()

# Unless told not to, Python changes the locale, which ccache takes for another compiler.
if(embedding_suites)
    foreach(suite Prefix Fetched Packages GitUrl)
        add_test(NAME install.${suite} COMMAND ${CRATERLINE_PYTHON} -B -m unittest test_install.${suite}
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command)
        set_tests_properties(install.${suite} PROPERTIES LABELS slow TIMEOUT 1800
            ENVIRONMENT "CRATERLINE_PROGRAM=$<TARGET_FILE:craterline>;PYTHONCOERCECLOCALE=0")
    endforeach()
endif()
