"""Geometry for the pictures that templates draw as SVG."""
