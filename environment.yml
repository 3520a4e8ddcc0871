# All that planstep needs to build but Lua, from conda-forge, on Linux or macOS. See docs/installing.md.
name: planstep
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - qt6-main >=6.4
  - graphviz
  - cli11
  - cmark-gfm
  - fmt
  - icu
  - libarchive
  - libiconv
  - libparquet
  - libsqlite
  - libutf8proc
  - mimalloc
  - nettle
  - nlohmann_json
  - pcre2
  - pugixml
  - zlib
  - uchardet
