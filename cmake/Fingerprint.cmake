# Run as a script: writes OUTPUT, a source file that holds a hash of the COMPILER's name and of the SOURCES.
set(hashes "${COMPILER}")
foreach(source IN LISTS SOURCES)
    file(SHA1 ${source} hash)
    string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash "${hashes}")
file(WRITE ${OUTPUT} "namespace craterline::disk_cache { extern const char* const fingerprint = \"${hash}\"; }\n")
