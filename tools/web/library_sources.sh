#!/usr/bin/env bash
# Unpacks Debian's sources of the libraries that the web build compiles, each into FOLDER/NAME. It needs no root, and
# leaves the system's lists alone.
set -euo pipefail

folder=$1
missing=()
for name in freetype harfbuzz libspng libzstd meshoptimizer pugixml simdjson uchardet zlib; do
    [[ -d $folder/$name ]] || missing+=("$name")
done
((${#missing[@]})) || exit 0

echo "Fetching the sources of: ${missing[*]}" >&2
mkdir -p "$folder"
work=$(mktemp -d "$folder/apt.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial"
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016 # the variable is apt's own
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" 'Origin: Debian' | sed -n 1p)
echo "deb-src ${mirror:-http://deb.debian.org/debian} $release main" >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
cd "$work"
"${apt[@]}" update
for name in "${missing[@]}"; do
    "${apt[@]}" source --download-only --only-source --target-release "$release" "$name" >/dev/null
    dpkg-source --no-check --extract "$name"_*.dsc "$name" >/dev/null 2>&1
    mv "$name" "$folder/"
done
