"""A program of its own: SVG in and PNG out. Its argument is the folder of static files."""

import sys

from resvg_py import svg_to_bytes

if __name__ == "__main__":
    svg, static = sys.stdin.buffer.read().decode(), sys.argv[1]
    font = f"{static}/vendor/fonts/cairo-bold.ttf"
    png = svg_to_bytes(svg, skip_system_fonts=True, font_files=[font], resources_dir=f"{static}/img")
    sys.stdout.buffer.write(png)
