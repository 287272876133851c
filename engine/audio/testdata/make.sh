#!/bin/sh
# Makes the test files, with Debian's sox, lame and vorbis-tools. Each lasts half a second. The left channel sweeps from
# 200 to 800 Hz, and the right holds 660 Hz; a mono file has the sweep.
set -eu
cd "$(dirname "$0")"
make() { sox -D -r "$1" -c 2 -n -b 16 -c "$2" in.wav synth 0.5 sine 200:800 sine 660 vol 0.5 remix $3; }

make 44100 2 "1 2"
oggenc -Q -q 3 -o stereo-44100.ogg in.wav
lame --quiet -V 4 --add-id3v2 --pad-id3v2-size 300 --tt Sweep in.wav stereo-44100.mp3
lame --quiet -t -b 64 --resample 44.1 in.wav no-header-44100.mp3
make 22050 2 "1 2"
lame --quiet -b 80 --resample 22.05 in.wav stereo-22050.mp3
make 48000 1 1
lame --quiet -p -b 64 --resample 48 in.wav mono-48000.mp3
make 11025 1 1
lame --quiet -b 32 --resample 11.025 in.wav mono-11025.mp3
make 8000 1 1
oggenc -Q -q 3 -o mono-8000.ogg in.wav
lame --quiet -b 8 --resample 8 in.wav mono-8000.mp3
sox -D in.wav -b 24 mono-8000.wav
make 16000 6 "1 2 0 0 0 0"
oggenc -Q -q 3 -o surround-16000.ogg in.wav
rm in.wav
