add_library(fuzz_targets STATIC)
craterline_sources(fuzz_targets targets HEADERS tests)
target_link_libraries(fuzz_targets PUBLIC test_support craterline_exchange craterline_scenes)
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
add_executable(fuzz_tests targets_test.cpp)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets)
set_target_properties(fuzz_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
craterline_precompiled(fuzz_entry tests)
craterline_precompiled(fuzz_tests tests)
gtest_discover_tests(fuzz_tests TEST_PREFIX fuzz. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    add_executable(craterline-fuzz)
    target_link_libraries(craterline-fuzz PRIVATE fuzz_entry)
    target_link_options(craterline-fuzz PRIVATE -fsanitize=fuzzer)
endif()

# Only the readers tell the fuzzer their paths: in the loops over pixels that would slow it to a crawl.
if(CRATERLINE_FUZZING)
    file(GLOB_RECURSE readers ${PROJECT_SOURCE_DIR}/src/*.cpp)
    list(FILTER readers INCLUDE REGEX
        "/src/(formats/|io/|tools/exchange/|art/(sources/|art_file|staging)|game/(net/|save/|rules_file|sim/(command|state_check)))")
    list(FILTER readers EXCLUDE REGEX /formats/image/dxt_)
    set_property(SOURCE ${readers} DIRECTORY ${PROJECT_SOURCE_DIR}/src APPEND PROPERTY COMPILE_OPTIONS
        -fsanitize=fuzzer-no-link)
endif()
