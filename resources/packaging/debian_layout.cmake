# CPack runs this on the staged files: what Debian's policy asks beyond a plain installation.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/planstep COPYONLY)
