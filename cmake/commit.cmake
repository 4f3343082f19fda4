# Run at every build, with SOURCE set. Writes commit.c in the current folder, if it would change.
# The commit is $PARLOR_COMMIT, or else git's, or else unknown.
set(commit "$ENV{PARLOR_COMMIT}")

# Without the check for .git, sources unpacked inside another repository would get its commit.
if(commit STREQUAL "" AND EXISTS ${SOURCE}/.git)
    set(git git --no-optional-locks -C ${SOURCE})
    execute_process(COMMAND ${git} rev-parse --verify --short=12 HEAD
                    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    execute_process(COMMAND ${git} status --porcelain --untracked-files=no
                    OUTPUT_VARIABLE changes ERROR_QUIET)
    if(NOT commit STREQUAL "" AND NOT changes STREQUAL "")
        string(APPEND commit -modified)
    endif()
endif()

if(NOT commit MATCHES "^[A-Za-z0-9._+-]*$")
    message(FATAL_ERROR "PARLOR_COMMIT may hold only letters, digits and . _ + -")
endif()
file(CONFIGURE OUTPUT commit.c CONTENT "const char parlor_commit[] = \"${commit}\";\n")
