#!/usr/bin/env bash
# Lints the files named, or all of them. Run it through ./run lint, which configures the build first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

plugin_source=tools/lint/own_code_only.cpp
plugin_flags=(-std=c++20 -isystem /usr/lib/llvm-19/include)

if (($#)); then files=("$@"); else mapfile -t files < <(git ls-files --cached --others --exclude-standard); fi
matching() { printf '%s\n' "${files[@]}" | grep -E "$1" || true; }

ccache g++ "${plugin_flags[@]}" -fPIC -c "$plugin_source" -o build/own_code_only.o
g++ -shared build/own_code_only.o -o build/own_code_only.so

status=0
matching '\.[ch](pp)?$' | xargs -r clang-format-19 --dry-run --Werror || status=1
matching '\.(ba)?sh$|(^|/)(run|prerm)$' | xargs -r shellcheck || status=1
if grep -rlzP 'game\.roll\([^;{]*game\.roll\(' src; then
    echo "these roll twice in one expression, which g++ and clang evaluate in different orders" >&2
    status=1
fi
matching '\.py$' | xargs -r /usr/bin/flake8 || status=1
matching '^(bench|examples|tools|python)/.*\.py$' | MYPYPATH=python xargs -r /usr/bin/mypy --strict --cache-dir build/mypy || status=1
matching '\.([jt]s|css)$' | xargs -r tools/web/with_tools.sh prettier --check --log-level warn || status=1
matching '\.[jt]s$' | xargs -r tools/web/with_tools.sh eslint --max-warnings 0 || status=1
[[ -z $(matching '\.ts$') ]] || tools/web/with_tools.sh tsc --project apps/web/page || status=1
[[ -z $(matching "^$plugin_source") ]] ||
    clang-tidy-19 --load build/own_code_only.so --quiet "$plugin_source" -- "${plugin_flags[@]}" || status=1
mapfile -t code < <(matching '\.[ch](pp)?$' | grep -v "^$plugin_source")
((${#code[@]} == 0)) || /usr/bin/python3 tools/lint/tidy.py "${code[@]}" || status=1
((status)) || echo "lint: clean"
exit "$status"
