find_package(GTest CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

add_library(test_support STATIC)
craterline_sources(test_support support HEADERS tests)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support
    PUBLIC craterline_files GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck PRIVATE OpenSSL::Crypto)
target_compile_definitions(test_support
    PRIVATE CRATERLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CRATERLINE_BUILD_DIR="${PROJECT_BINARY_DIR}")

# The program NAME_tests, of the folder of that name or the one that it is IN. Its tests' names begin with "NAME.".
# Suites whose names begin with "Slow" run only under ./run test --full.
function(craterline_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" IN "EXCEPT;OF")
    if(NOT tests_IN)
        set(tests_IN ${name})
    endif()
    set(program ${name}_tests)
    add_executable(${program})
    craterline_sources(${program} ${tests_IN} HEADERS tests EXCEPT ${tests_EXCEPT})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${program} PRIVATE test_support ${tests_OF})
    set(common TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
    gtest_discover_tests(${program} TEST_FILTER -Slow* ${common} PROPERTIES TIMEOUT 300)
    gtest_discover_tests(${program} TEST_FILTER Slow* ${common} PROPERTIES LABELS slow TIMEOUT 900)
endfunction()

craterline_tests(base OF craterline_base)
craterline_tests(formats OF craterline_formats)
craterline_tests(files OF craterline_files)
craterline_tests(scene OF craterline_scene)
craterline_tests(io OF craterline_io)
craterline_tests(model OF craterline_model)
craterline_tests(draw EXCEPT draw/vulkan OF craterline_draw)
craterline_tests(art OF craterline_scenes)
craterline_tests(view OF craterline_scenes)
craterline_tests(gui OF craterline_gui)
craterline_tests(page OF craterline_page craterline_scenes)
craterline_tests(api OF craterline_library)
craterline_tests(client OF craterline_scenes)
craterline_tests(game OF craterline_scenes)
craterline_tests(tools OF craterline_browser craterline_scenes)
craterline_tests(bake OF craterline_bake_effects)
add_subdirectory(fuzz)
if(CRATERLINE_VULKAN)
    craterline_tests(vulkan IN draw/vulkan EXCEPT failing_loader OF craterline_vulkan craterline_scenes)
    set_target_properties(vulkan_tests PROPERTIES BUILD_RPATH ${PROJECT_BINARY_DIR})
    add_dependencies(vulkan_tests craterline-vulkan)
    # It stands in for Vulkan's loader, in a folder of its own.
    add_library(failing_vulkan MODULE draw/vulkan/failing_loader/failing_vulkan.cpp)
    target_link_libraries(failing_vulkan PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
    target_compile_definitions(failing_vulkan PRIVATE REAL_LOADER="${Vulkan_LIBRARY}")
    set_target_properties(failing_vulkan PROPERTIES OUTPUT_NAME vulkan LIBRARY_OUTPUT_DIRECTORY failing)
    target_compile_options(failing_vulkan PRIVATE ${tests_options})
endif()

# Suites in Python, which drive the product as a user would. Debian's Python is the one that has Debian's Pillow.
find_program(CRATERLINE_PYTHON python3 HINTS /usr/bin REQUIRED)
function(craterline_suites folder)
    cmake_parse_arguments(PARSE_ARGV 1 suites "" "" SLOW)
    # Unless told not to, Python changes the locale, which ccache takes for another compiler.
    set(environment CRATERLINE_PROGRAM=$<TARGET_FILE:craterline> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support
        PYTHONCOERCECLOCALE=0)
    string(REGEX MATCH "^[a-z]+" layer ${folder})
    foreach(suite IN LISTS suites_UNPARSED_ARGUMENTS suites_SLOW)
        set(test ${layer}.${suite})
        add_test(NAME ${test} COMMAND ${CRATERLINE_PYTHON} -B -m unittest test_${suite}
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
        set_tests_properties(${test} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
        if(suite IN_LIST suites_SLOW)
            set_tests_properties(${test} PROPERTIES LABELS slow)
        endif()
        # The others have run, though a test of theirs may have lacked the corpus.
        if(suite MATCHES [[\.Real|tiled\.Examples]])
            set_tests_properties(${test} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")
        endif()
    endforeach()
endfunction()

craterline_suites(apps/cli limits.Names render.Render render.Faults render.Info render.RealGames record.Record
    video.Video outputs.Outputs inputs.Inputs inputs.Generals inputs.RealTrace tiled.Examples tiled.Maps
    tiled_objects.Uprights tiled_objects.Animations window.Window observer.Review observer.Sending observer.Symbols
    observer.RealReplays observer.RealFights
    layouts.Layouts layouts.RealLayouts layouts.Preview game.Simulate game.RealMaps game.Play two_players.Computers
    two_players.Windows SLOW two_players.SlowNetwork)
craterline_suites(tools/exchange art_files.RoundTrips art_files.Editing art_files.Archives sheets.Grids sheets.Atlases
    sheets.Edges sheets.Sets sheets.Exporters)
craterline_suites(art models.Gltf models.Samples models.Editing models.Roster cache.Cache)
craterline_suites(packaging layers.Layers manual.ManPage manual.Completion)
# Programs in C++17 that use only the headers for bots.
foreach(bot bwapi_bot openbw_player)
    add_executable(${bot} bots/${bot}.cpp)
    target_include_directories(${bot} PRIVATE bots/stand_ins ${PROJECT_SOURCE_DIR}/include)
    set_target_properties(${bot} PROPERTIES CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_compile_options(${bot} PRIVATE ${tests_options})
endforeach()
craterline_suites(bots bots.Both bots.Bwapi SLOW bots.RealTrace bots.SlowWindows)
craterline_suites(pictures pictures.Look)
if(CRATERLINE_BROWSER)
    craterline_suites(apps/browser browser.Browser browser.Editor SLOW browser.RealFiles)
endif()
if(CRATERLINE_VULKAN)
    craterline_suites(draw/vulkan vulkan.Pictures vulkan.RealFiles vulkan.Windows shader_build.ShaderBuild)
endif()
# Python and a C program cannot load a library that is built with the sanitizers, and those cannot be capped or traced.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples)
    craterline_suites(api library.Library library.Examples)
    craterline_suites(python python.Python learning.Batches learning.Pictures learning.Planes learning.Videos
        learning.Reviews SLOW learning.RealGymnasium)
    craterline_suites(apps/cli limits.Limits faults.Files faults.Settings outputs.Syncing)
    craterline_suites(packaging SLOW install.Prefix install.Fetched install.Packages install.GitUrl)
    # In real browsers, once ./run has built the web engine.
    foreach(suite page site notebook firefox)
        add_test(NAME web.${suite} COMMAND ${PROJECT_SOURCE_DIR}/tools/web/with_tools.sh node --test ${suite}.test.js
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/web)
        set_tests_properties(web.${suite} PROPERTIES LABELS "slow;web" TIMEOUT 900 PROCESSORS 2
            ENVIRONMENT "CRATERLINE_PROGRAM=$<TARGET_FILE:craterline>;CRATERLINE_PYTHON=${CRATERLINE_PYTHON}")
    endforeach()
endif()
