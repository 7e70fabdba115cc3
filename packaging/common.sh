# shellcheck shell=bash
# Shared by the scripts in this folder: which Debian packages are needed, and how the project is configured.
# shellcheck disable=SC2034  # Each script uses some of the lists.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SIGNALBOX_BUILD_DIR:-$root/build}

build_packages=(
    g++ cmake ninja-build ccache mold pkg-config ca-certificates
    libpq-dev libssl-dev libcurl4-openssl-dev libspdlog-dev libyaml-cpp-dev nlohmann-json3-dev libvalijson-dev
    libcli11-dev libpcre2-dev libkainjow-mustache-dev libboost1.81-dev libicu-dev libcctz-dev zlib1g-dev libcsv-dev
    qt6-base-dev qt6-charts-dev qt6-svg-dev qtkeychain-qt6-dev libgl-dev libqt6opengl6-dev
    libqscintilla2-qt6-dev libgraphviz-dev
    libqt6sql6-psql qt6-qpa-plugins fonts-inter fonts-dejavu-core openssh-client
)
test_packages=(
    git openssl curl file dpkg-dev zsh pgbouncer python3-aiosmtpd python3-websockets qt6-websockets-dev
    dbus-daemon libwrap0 bubblewrap xvfb xdotool
)
lint_packages=(clang-format clang-tidy shellcheck)
screenshot_packages=(xvfb xdotool imagemagick)

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "This needs root, and there is no sudo. As root, run: $*" >&2
        return 1
    fi
}

# Installs those of the given packages that are missing, and a PostgreSQL server if there is none.
install_missing() {
    local package missing=()
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or a relative, so nothing is installed. Needed: postgresql $*" >&2
        return
    fi
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    compgen -G '/usr/lib/postgresql/1[5-9]/bin/initdb' >/dev/null ||
        compgen -G '/usr/lib/postgresql/[2-9][0-9]/bin/initdb' >/dev/null || missing+=(postgresql)
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing: ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Puts a program from a Debian package on PATH. These are packages of servers, which would start when installed, so
# they are unpacked instead. A third argument is a folder of data that the program only reads from its own place.
provide_program() {
    local program=$1 package=$2 data=${3:-} folder=$build/tools
    [[ :$PATH: == *":$folder/usr/bin:"* ]] || PATH=$PATH:$folder/usr/bin:$folder/usr/sbin:$folder/bin
    if command -v "$program" >/dev/null && [ -d "${data:-/}" ]; then
        return
    fi
    mkdir -p "$folder"
    (
        cd "$folder" || exit
        apt-get download -qq "$package" 2>/dev/null || { as_root apt-get update -qq && apt-get download -qq "$package"; }
        dpkg-deb --fsys-tarfile "$package"_*.deb | tar -x --wildcards "./*bin/$program"
        [ -z "$data" ] || dpkg-deb --fsys-tarfile "$package"_*.deb | as_root tar -x -C / ".$data"
        rm "$package"_*.deb
    ) >&2
}

# Installs the packages of the Node example into the build folder, and Node if there is none.
provide_node_packages() {
    local example=$root/resources/examples/node folder=$build/npm
    command -v npm >/dev/null || install_missing nodejs npm
    cmp -s "$example/package-lock.json" "$folder/node_modules/.installed" && return
    mkdir -p "$folder"
    cp "$example"/package{,-lock}.json "$folder"
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
    cp "$example/package-lock.json" "$folder/node_modules/.installed"
}

# Configures the given folder, with the tests (ON) or without them (OFF). The tests need packages that the programs do
# not. Warnings are errors only when CI is set.
configure() {
    local folder=$1 tests=$2 strict=OFF
    [ -z "${CI:-}" ] || strict=ON
    cmake -S "$root" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release -DSIGNALBOX_WERROR=$strict \
        -DSIGNALBOX_TESTS="$tests" --log-level=WARNING >&2
}

build_targets() {
    cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2
}

# Each of these two configures the folder that it is given, and needs only the packages of its own lists.
configure_programs() {
    configure "$1" OFF
}

configure_tests() {
    configure "$1" ON
}
