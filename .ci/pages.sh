# shellcheck shell=bash
# The steps for the viewer, the report and plan --dot. Sourced by .ci/run.

step_web() {
    install_packages node-typescript
    tsc --project tools
    # Debian has no Biome, so it comes from conda-forge.
    if ! command -v micromamba >/dev/null; then
        echo "Skipping the formatter and linter of the pages: installing Biome takes micromamba."
        return
    fi
    [[ -x build-biome/bin/biome ]] ||
        micromamba create --quiet --yes --prefix "$PWD/build-biome" --channel conda-forge biome=2.4.10
    (cd tools && ../build-biome/bin/biome ci --error-on-warnings)
}

step_pages() {
    install_packages chromium chromium-driver python3-selenium python3-numpy python3-yaml \
        graphviz fonts-dejavu-core
    build release all
    /usr/bin/python3 -B -m unittest discover --start-directory tests/pages
}
