# Dependency and build folders, which snapshots leave out.
generated:
  names: [
    node_modules, bower_components, .pnpm-store, .next, .nuxt, .svelte-kit, .turbo, .parcel-cache, .angular, .docusaurus,
    __pycache__, .mypy_cache, .pytest_cache, .ruff_cache, .tox, .nox, .gradle, .dart_tool, .zig-cache, .stack-work, DerivedData,
  ]
  # People also keep their own files under these names, so they count only where a .gitignore agrees.
  if_ignored: [build, dist, out, target, bin, obj, vendor, deps, _build, .build, .cache, .output, coverage, Pods, zig-out, dist-newstyle]
  # Files that mark the folder that they are in: caches, Python environments, CMake's builds.
  markers: [CACHEDIR.TAG, pyvenv.cfg, conda-meta, CMakeCache.txt]
  # A marker does not count beside one of these: `cmake .` and `python -m venv .` put theirs among the sources.
  sources: [CMakeLists.txt, pyproject.toml, setup.py, requirements.txt, .git]

# A command with only these effects changes nothing but the files that it names. Any other needs a snapshot.
harmless: [read-only, may-print-secrets, prints-secrets, prints-environment, skips-hidden, probes, keeps-existing]
