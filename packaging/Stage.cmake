# CPack runs this on the installed files, just before it packs them.
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

if(CPACK_GENERATOR STREQUAL DEB)
    set(changelog ${prefix}/share/doc/holdfast/changelog)
    file(RENAME ${prefix}/share/doc/holdfast/CHANGELOG.md ${changelog})
    execute_process(COMMAND gzip -9n ${changelog} ${prefix}/share/man/man1/holdfast.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
