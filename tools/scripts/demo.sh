#!/usr/bin/env bash
# Usage: demo.sh CULLCHECK OUTPUT_FOLDER. Fails unless every step has the outcome that it claims.
set -euo pipefail

cullcheck=$1
out=$2
city=(city --frames 24 --size 960x540)

say() {
  printf '\n== %s\n' "$1"
}

fail() {
  echo "The demo went wrong: $1" >&2
  exit 1
}

# step NAME EXIT_CODE COMMAND...: shows the command and its output, and keeps that in $out/NAME.txt.
step() {
  local name=$1 expected=$2 status=0
  local command=("${@:3}" --out "$out/$name")
  printf '$ %s\n\n' "${command[*]}"
  "${command[@]}" | tee "$out/$name.txt" || status=$?
  ((status == expected)) || fail "that exited with $status, not $expected"
}

mkdir -p "$out"
rm -f "$out"/*/*.png # An earlier demo's must not pass for this one's.

say "1. Reading the pyramid one level too fine loses visible objects."
step mip-too-fine 1 "$cullcheck" run "${city[@]}" --set mip.offset=-1

say "2. The default recipe loses none."
step default 0 "$cullcheck" run "${city[@]}"

say "3. The occluder prepass, as it was published, loses objects too."
step published 1 "$cullcheck" run "${city[@]}" --recipe occluder-prepass-published

say "4. The command printed for the worst of them names the texel at fault."
printed=$(grep -m 1 -F "$cullcheck" "$out/published.txt") || fail "no explain command was printed"
explain=()
eval "explain=($printed)"
step explained 1 "${explain[@]}"
grep -Eq 'texel [0-9]+,[0-9]+' "$out/explained.txt" || fail "no texel was named"

say "5. The corrected prepass loses none."
step corrected 0 "$cullcheck" run "${city[@]}" --recipe occluder-prepass

pictures=(
  "$out"/mip-too-fine/*.false-cull-1.png "$out"/default/*.{boxes,pyramid}.png "$out"/explained/*.png
)
for picture in "${pictures[@]}"; do
  [[ -s $picture ]] || fail "there is no picture $picture"
done
say "Every step had the outcome claimed. The pictures are under $out; start with these:"
printf '  %s\n' "${pictures[@]}"
